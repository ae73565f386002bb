#pragma once

// A disc is stable if, along each of its four lines, it is safe or lies next to a stable disc of its own colour.

#include "core/analysis/solver/bits.h"

namespace flipbook::endgame {

/// For rows, columns and the two diagonals: the distance between neighbours in bits, and the squares where lines start
/// and end.
inline constexpr std::array<Bitboard, 4> line_steps{1, 8, 7, 9};
inline constexpr std::array<Bitboard, 4> line_starts{column_a, 0xff, column_a << 7 | 0xff, column_a | 0xff};
inline constexpr std::array<Bitboard, 4> line_ends{column_a << 7, 0xffULL << 56, column_a | 0xffULL << 56,
                                                   column_a << 7 | 0xffULL << 56};

/// The squares that no move along one kind of line can flip: those at the end of a line, and those in a full one.
template <class Bits>
[[gnu::always_inline]] inline Bits safe_squares(Bits empty, Bits step, Bits starts, Bits ends) {
  Bits upward = empty;
  Bits downward = empty;
  Bits from_below = ~starts;
  Bits from_above = ~ends;
  for (int doubling = 0; doubling < 3; ++doubling, step += step) {
    upward |= from_below & (upward << step);
    downward |= from_above & (downward >> step);
    from_below &= from_below << step;
    from_above &= from_above >> step;
  }
  return ~(upward | downward) | starts | ends;
}

}  // namespace flipbook::endgame
