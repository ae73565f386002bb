#pragma once

// What the wide search works on: a row of four words for each position on each search's line.

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/wide_tuning.h"

namespace flipbook::endgame::wide {

/// The rows with one number of empty squares lie together. Without a gap after them, those of one search would compete
/// for the same place in the processor's cache.
constexpr int row_gap = 16;
constexpr int row_stride = most_searches + row_gap;

/// The word that says what a search is about. The side to move has its lower half, and the opponent the upper.
/// As a *verdict*, it is turned so that the side that falls short has the lower.
namespace sides {

constexpr int half = 32;
constexpr Bitboard in_both_halves = only(half) + 1;

/// The discs that the side must end with.
constexpr Bitboard needed = 0x7f;
constexpr Bitboard should_win = only(7);
/// The side was to move at the start of the search.
constexpr Bitboard asked = only(8);
/// A bit for each number of empty squares at which the side has another move to try.
constexpr int branch_shift = 9 - least_leaf_empties;
constexpr Bitboard branches = only(branch_shift + most_leaf_empties + 1) - only(branch_shift + least_leaf_empties);
/// Both halves end with the number of the search and its empty squares.
constexpr int search_shift = 20;
constexpr int empties_shift = 28;
static_assert(branches < only(search_shift) && most_searches == 1 << (empties_shift - search_shift));

[[gnu::always_inline]] inline Bitboard side(int search, int empties, int threshold, Bitboard flags) {
  return static_cast<Bitboard>(empties) << empties_shift | static_cast<Bitboard>(search) << search_shift | flags |
         static_cast<Bitboard>(max_value + 1 + threshold) / 2;
}
[[gnu::always_inline]] inline int threshold_of(Bitboard word) {
  return 2 * static_cast<int>(word & needed) - max_value - 1;
}

// These take one word or a vector of them.

template <class Bits>
[[gnu::always_inline]] inline Bits turned(Bits word) {
  return word << half | word >> half;
}
template <class Bits>
[[gnu::always_inline]] inline Bits search_of(Bits word) {
  return (word >> search_shift) % most_searches;
}
template <class Bits>
[[gnu::always_inline]] inline Bits empties_of(Bits word) {
  return word >> (half + empties_shift);
}
template <class Bits>
[[gnu::always_inline]] inline Bits row_of(Bits word) {
  return (word >> (half + search_shift)) + empties_of(word) * row_gap;
}
/// Says that the side to move has a move to try here, if `bit` is 1. As a verdict, that leads to this very row.
template <class Bits>
[[gnu::always_inline]] inline Bits with_branch(Bits word, Bitboard bit = 1) {
  return word | (Bits{} + (bit << branch_shift)) << empties_of(word);
}

}  // namespace sides

/// One row, or with vectors for words, one in each lane.
template <class Bits>
struct Row {
  [[gnu::always_inline]] Bits empty() const { return ~(mover | other); }

  Bits mover;
  Bits other;
  /// Those that are still to be tried.
  Bits moves;
  Bits sides;
};

}  // namespace flipbook::endgame::wide
