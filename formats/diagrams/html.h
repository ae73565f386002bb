#pragma once

// The viewer: one page with its games. A file is its start, any number of games and its end.
// formats/diagrams/viewer/playback.js describes the data.

#include <optional>
#include <span>

#include "formats/diagrams/describe.h"
#include "formats/diagrams/theme.h"
#include "formats/system/buffer.h"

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
/// Throws as `move_shown` does, before it writes anything. `source` is the name of the game's file, if that is to be
/// shown.
void write_html_game(Buffer& out, const Game& game, const Options& options, std::span<const PositionValues> values = {},
                     std::string_view source = {});
void write_html_end(Buffer& out);

/// The part of `write_html_game` that a list of games needs: the members of a JSON object, without its braces.
void write_html_summary(Buffer& out, const Game& game, std::string_view source);
/// More members, for the search, which so goes by the same rule as `--player`.
void write_folded_names(Buffer& out, const Record& record);
/// Each letter that is folded to something else, followed by that, so that a page can fold what is typed.
std::string folding_table();
/// The style sheet's variables for a theme.
void write_html_colours(Buffer& out, const Theme& theme);

}  // namespace flipbook::diagrams
