#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/record/batch.h"

namespace flipbook {

Winner leader_of(const Result& result);

/// Makes one result of the builder's and another, with a warning if they disagree. With `may_be_turned`, the builder's
/// score may start with the winner's discs.
void add_result(Result claim, bool may_be_turned, const char* place, RecordBuilder& builder);
/// The same for each side's discs, or points.
void add_counts(Score counts, RecordBuilder& builder);

/// What an object's keys or a row's cells say about a game's result besides the result itself.
struct ResultClaims {
  /// A player's name, a part of one, a colour, or for the winner "draw".
  std::string_view winner;
  std::string_view loser;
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
