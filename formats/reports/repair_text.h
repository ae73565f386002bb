#pragma once

// A repair's suggestions as people read them, and as the rows of a table.

#include "core/analysis/repair/repair.h"
#include "core/query/column.h"
#include "core/replay/game.h"
#include "formats/tables/palette.h"

namespace flipbook {

/// Indented lines, to stand below the game's findings. `applies` is whether a clear correction is being made.
std::string repair_text(const Game& game, const Repair& repair, bool applies, Palette palette);

struct SuggestionRow {
  std::string_view source;
  std::uint64_t game;
  const Repair& repair;
  /// From 0.
  std::size_t index;

  const Suggestion& suggestion() const { return repair.suggestions[index]; }
};

Columns<SuggestionRow> suggestion_columns();

}  // namespace flipbook
