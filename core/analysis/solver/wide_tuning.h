#pragma once

// The wide search's own figures. As those of the search, they change its speed and never its results.

namespace flipbook::endgame::wide {

/// How many searches go on at once.
constexpr int most_searches = 256;
/// With so few, a thread joins another's line rather than wait.
constexpr int few_searches = 16;

/// An agenda needs this many inquiries, and empty squares, to keep enough searches going.
constexpr int least_inquiries = 3;
constexpr int least_agenda_empties = 14;

/// Positions with fewer empty squares are decided at once.
constexpr int least_leaf_empties = 3;
constexpr int most_leaf_empties = 13;

/// Whether a position is left to the wide search. That has no evaluation to choose moves by, so the further from the
/// end, the more lopsided the position must be. `lead` is in the evaluation's units.
[[gnu::always_inline]] inline bool suits(int lead, int empties) {
  constexpr int always_up_to = 9;
  constexpr int lead_per_square = 32;
  constexpr int deficit_per_square = 16;
  const int beyond = empties - always_up_to;
  return empties >= least_leaf_empties && empties <= most_leaf_empties &&
         (beyond <= 0 || lead >= lead_per_square * beyond || -lead >= deficit_per_square * beyond);
}

/// From here results are kept in the cache.
constexpr int cached_from = 8;
/// From here the side that should win plays a few candidates, and compares their replies.
constexpr int replies_from = 8;
constexpr int candidates_for_replies = 3;
/// From here it plays more, and compares their stable discs too.
constexpr int stability_from = 9;
constexpr int candidates_for_stability = 5;

// What a candidate costs, in discs that are not stable.
constexpr int reply_cost = 12;
constexpr int lonely_reply_cost = 5;
constexpr int corner_reply_cost = 10;
/// For each candidate that looks better.
constexpr int rank_cost = 2;

}  // namespace flipbook::endgame::wide
