#pragma once

// A typed line as words, numbers and punctuation, each with all that it could mean.

#include <span>
#include <string_view>
#include <vector>

#include "core/record/result.h"
#include "formats/records/captions/sorts.h"

namespace flipbook::typed {

struct Token {
  Sorts sorts;
  std::string_view text;
  /// Of a number, a count or a lead.
  int value = 0;
  /// Of a pair or a score, with the first number as Black's.
  Result result;

  bool is(Sort sort) const { return sorts.has(sort); }
  bool is_any(const Sorts& others) const { return sorts.meets(others); }
};

using Tokens = std::vector<Token>;

/// Whether a finished game is likely to have these counts: a board that is nearly full, or one side wiped out.
constexpr bool could_be_disc_counts(int black, int white) {
  constexpr int squares = 64;
  constexpr int fewest_discs = squares - 8;
  constexpr int quickest_wipeout = 13;
  return black + white <= squares && black + white >= (black == 0 || white == 0 ? quickest_wipeout : fewest_discs);
}

/// Two numbers that belong together: a score, the points of a win, or just a pair.
Token pair_token(std::string_view text, int first, int second);

/// Takes the number, date, time or pair with which the text starts.
Token take_number(std::string_view& text);

/// `line` is a `NarrowText`'s. The first and the last token are edges. In a script without spaces, the `names` that are
/// known show where a word ends.
Tokens tokens_of(std::string_view line, std::span<const std::string_view> names = {});

}  // namespace flipbook::typed
