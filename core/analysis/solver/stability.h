#pragma once

// A disc is stable if, along each of its four lines, it is safe or lies next to a stable disc of its own colour.

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/tuning.h"

namespace flipbook::endgame {

/// For rows, columns and the two diagonals: the distance between neighbours in bits, and the squares where lines start
/// and end.
inline constexpr std::array<Bitboard, 4> line_steps{1, 8, 7, 9};
inline constexpr std::array<Bitboard, 4> line_starts{column_a, 0xff, column_a << 7 | 0xff, column_a | 0xff};
inline constexpr std::array<Bitboard, 4> line_ends{column_a << 7, 0xffULL << 56, column_a | 0xffULL << 56,
                                                   column_a << 7 | 0xffULL << 56};

/// The squares that no move along one kind of line can flip: those at the end of a line, and those in a full one.
template <int line, class Bits>
[[gnu::always_inline]] inline Bits safe_squares(Bits empty) {
  constexpr Bitboard starts = line_starts[line];
  constexpr Bitboard ends = line_ends[line];
  constexpr int first_step = line_steps[line];
  if constexpr (first_step == 1 && sizeof(Bits) > sizeof(Bitboard)) {
    using Rows [[gnu::vector_size(sizeof(Bits))]] = std::int8_t;
    return Bits(Rows(empty) == 0) | (starts | ends);
  }
  Bits upward = empty;
  Bits downward = empty;
  Bitboard from_below = ~starts;
  Bitboard from_above = ~ends;
#pragma GCC unroll 3
  for (int step = first_step; step < 8 * first_step; step += step) {
    // A column cannot wrap into another.
    upward |= first_step == 8 ? upward << step : from_below & (upward << step);
    downward |= first_step == 8 ? downward >> step : from_above & (downward >> step);
    from_below &= from_below << step;
    from_above &= from_above >> step;
  }
  return ~(upward | downward) | (starts | ends);
}

/// For each kind of line: the squares that a move on one square might flip.
struct alignas(32) Reach {
  std::array<Bitboard, 4> along;
};

inline constexpr std::array<Reach, 64> reaches = [] {
  std::array<Reach, 64> all{};
  for (int index = 0; index < 64; ++index) {
    for (int line = 0; line < 4; ++line)
      all[index].along[line] = (rays[index].up[line] | rays[index].down[line]) & ~(line_starts[line] | line_ends[line]);
  }
  return all;
}();

/// The unbroken runs of `discs` from the corners, both ways along two opposite edges.
template <int step, class Bits>
[[gnu::always_inline]] inline Bits runs_from_corners(Bits discs) {
  constexpr Bitboard starts = corner_squares & line_starts[step == 1 ? 0 : 1];
  constexpr Bitboard ends = corner_squares & ~starts;
  // A run cannot wrap into another edge's row.
  constexpr Bitboard edges = step == 1 ? 0xff000000000000ff : side_columns;
  discs &= edges;
  // Along a row, a carry runs up by itself.
  Bits upward = step == 1 ? discs & ~(discs + starts) : discs & starts;
  Bits downward = discs & ends;
#pragma GCC unroll 3
  for (int gap = step; gap < 8 * step; gap += gap) {
    // Here `discs` marks the upper end of each run that is `gap` long.
    if (step != 1) upward |= discs & (upward << gap);
    downward |= (discs >> (gap - step)) & (downward >> gap);
    discs &= discs << gap;
  }
  return upward | downward;
}

/// Some of `discs` that can never be flipped, on one board or on a vector of them.
template <class Bits>
[[gnu::always_inline]] inline Bits stable_among(Bits discs, Bits empty) {
  const Bits across = safe_squares<0>(empty);
  const Bits down = safe_squares<1>(empty);
  const Bits rising = safe_squares<2>(empty);
  const Bits falling = safe_squares<3>(empty);
  Bits stable = (discs & across & down & rising & falling) | runs_from_corners<1>(discs) | runs_from_corners<8>(discs);
  for (int round = 0; round < stability_rounds; ++round) {
    stable = discs & (across | stable << 1 | stable >> 1) & (down | stable << 8 | stable >> 8) &
             (rising | stable << 7 | stable >> 7) & (falling | stable << 9 | stable >> 9);
  }
  return stable;
}

}  // namespace flipbook::endgame
