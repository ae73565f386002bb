#pragma once

// The viewer: one page with its games. A file is its start, any number of games and its end.
// formats/diagrams/viewer/viewer.js describes the data.

#include <optional>
#include <span>

#include "formats/diagrams/describe.h"
#include "formats/diagrams/theme.h"
#include "formats/io/buffer.h"

namespace flipbook::diagrams {

/// What perfect play makes of one position of a game.
struct PositionValues {
  /// The discs placed before it.
  int move = 0;
  /// Black's final lead.
  int black_lead = 0;
  /// Each legal move's value.
  std::vector<Annotation> moves;
};

void write_html_start(Buffer& out, const Options& options, const Theme& theme, std::string_view heading);
/// Throws as `move_shown` does, before it writes anything.
void write_html_game(Buffer& out, const Game& game, const Options& options,
                     std::span<const PositionValues> values = {});
void write_html_end(Buffer& out);

}  // namespace flipbook::diagrams
