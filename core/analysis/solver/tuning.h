#pragma once

// What the search does at each number of empty squares. These figures change its speed, never its results.

namespace flipbook::endgame {

/// Up to here moves are tried by parity alone.
constexpr int last_squares = 4;
/// From here results are kept in the small table.
constexpr int cached_from = 7;
/// From here results are kept in the large table, and moves are ordered by the trained evaluation.
constexpr int evaluated_from = 11;
/// From here moves are ordered by a search, one ply deeper for every `empties_per_ply`.
constexpr int lookahead_from = 15;
constexpr int empties_per_ply = 2;

/// In ordering, what one reply left to the opponent costs, in the evaluation's units.
constexpr int reply_cost = 6;
/// How far from the threshold, in the same units, a search that orders moves still tells them apart.
constexpr int window_below = 24;
constexpr int window_above = 64;

[[gnu::always_inline]] inline int ordering_depth(int empties) {
  return empties < lookahead_from ? 0 : 1 + (empties - lookahead_from) / empties_per_ply;
}

/// The depth of the search that gives the first guess at a value.
[[gnu::always_inline]] inline int guess_depth(int empties) { return empties < evaluated_from ? 0 : empties / 2 - 3; }

}  // namespace flipbook::endgame
