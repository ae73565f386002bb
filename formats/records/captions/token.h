#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/record/result.h"
#include "formats/records/captions/sorts.h"

namespace flipbook::typed {

/// A word, a number or a sign, with all that it could mean.
struct Token {
  Sorts sorts;
  std::string_view text;
  /// Of a number, a count or a lead; for a mark, its first letter.
  int value = 0;
  /// Of a pair or a score, with the first number as Black's.
  Result result;

  bool is(Sort sort) const { return sorts.has(sort); }
  bool is_any(const Sorts& others) const { return sorts.meets(others); }
};

using Tokens = std::vector<Token>;

/// From the start of the first token to the end of the last.
inline std::string_view text_of(std::span<const Token> tokens) {
  return between(tokens.front().text.data(), end_of(tokens.back().text));
}

inline Sorts sorts_of(std::span<const Token> tokens) {
  Sorts sorts;
  for (const Token& token : tokens) sorts.add(token.sorts);
  return sorts;
}

/// Whether a finished game is likely to have these counts: a board that is nearly full, or one side wiped out.
constexpr bool could_be_disc_counts(int black, int white) {
  constexpr int squares = 64;
  constexpr int fewest_discs = squares - 8;
  constexpr int quickest_wipeout = 13;
  return black + white <= squares && black + white >= (black == 0 || white == 0 ? quickest_wipeout : fewest_discs);
}

}  // namespace flipbook::typed
