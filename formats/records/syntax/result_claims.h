#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/record/batch.h"

namespace flipbook {

/// What captions or a row's cells say about a game's result besides the result itself.
struct ResultClaims {
  /// A player's name, a part of one, a colour, or for the winner "draw".
  std::string_view winner;
  std::string_view loser;
  /// "… wins by 12".
  std::optional<int> lead;
  /// Black's and White's.
  std::array<std::optional<int>, 2> counts;

  /// Also as data sets have it: 1 for Black, -1 or 2 for White, 0 for a draw.
  void read_winner(std::string_view text);
  /// Discs or points. Anything else is kept as a tag, with a warning.
  void read_count(Colour side, std::string_view text, const char* place, RecordBuilder& builder);

  /// Makes one result of these and the builder's, with a warning where they disagree. As in "White wins 39-25", a score
  /// may start with the discs of the side that is named; the board then shows whether that was meant.
  void apply(RecordBuilder& builder) const;
};

}  // namespace flipbook
