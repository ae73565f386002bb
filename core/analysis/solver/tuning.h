#pragma once

// What the search does at each number of empty squares. These figures change its speed, never its results.
// Costs and margins are in the evaluation's units.

namespace flipbook::endgame {

/// Up to here moves are tried by parity alone.
constexpr int last_squares = 5;
/// From here results are kept in the cache.
constexpr int cached_from = 6;
constexpr int cache_kilobytes = 256;
/// From here results are kept in the large table, and moves are ordered by the trained evaluation.
constexpr int evaluated_from = 11;
/// From here the best move of a trial is tried first.
constexpr int trial_moves_from = 14;
/// From here moves are ordered by a search, and a trial comes before the proof.
constexpr int lookahead_from = 18;

/// In ordering, the cost of each reply that a move leaves to the opponent.
constexpr int reply_cost = 11;
/// How far from the threshold a trial gives up a line.
constexpr int trial_margin = 56;

[[gnu::always_inline]] inline int ordering_depth(int empties) {
  return empties < lookahead_from ? 0 : 1 + (empties - lookahead_from) / 2;
}

/// The depth of the search by which a trial judges a line.
[[gnu::always_inline]] inline int trial_depth(int empties) { return (empties - evaluated_from + 1) / 3; }

/// The depth of the search that gives the first guess at a value.
[[gnu::always_inline]] inline int guess_depth(int empties) { return empties < evaluated_from ? 0 : empties / 2 - 3; }

/// Stable discs are seldom enough for a cut-off unless the opponent has about this much more than it needs.
[[gnu::always_inline]] inline int stability_slack(int empties) { return 4 + 3 * empties; }

}  // namespace flipbook::endgame
