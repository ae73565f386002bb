#pragma once

// What the search does at each number of empty squares. These figures change its speed, never its results. They were
// chosen by the nodes and the time that positions from the archive take; a square more or less changes little.

namespace flipbook::endgame {

/// Up to here moves are tried by their squares alone. Above it, results are kept in the cache.
constexpr int last_squares = 5;
/// From here a move is followed by a look at the discs that it secures.
constexpr int secured_from = 4;
/// From here the cache is asked about every move before any is searched.
constexpr int cached_children_from = 9;
/// From here results are kept in the large table, and moves are ordered by the trained guess at their effort.
constexpr int evaluated_from = 11;
/// From here every move gets that guess.
constexpr int all_rated_from = 15;
/// From here the best move of a trial is tried first.
constexpr int trial_moves_from = 12;
/// From here a position is put off while another line or thread is busy with it.
constexpr int shared_from = 14;
/// From here the guess at an effort is improved by looking two plies ahead, and four.
constexpr int planned_from = 17;
constexpr int twice_planned_from = 21;
/// Below this, moves are ordered while their positions' entries in the table are on their way from memory.
constexpr int asked_first_from = 17;
/// From here a search takes long enough to wake another thread for it.
constexpr int helped_from = 17;
/// From here a search on the evaluation weighs the risk that a move falls short.
constexpr int lookahead_from = 18;
/// From here a trial comes before the proof.
constexpr int trial_from = 18;

/// The caches, and the table of the searches that order moves, gain nothing from more.
constexpr int cache_kilobytes = 256;
constexpr int wide_cache_kilobytes = 4096;
constexpr int estimates_kilobytes = 1024;

/// How many squares stability spreads from the edges and the full lines.
constexpr int stability_rounds = 3;

// The costs that order moves without the evaluation: of each reply and each disc that is not stable, and of the square.
constexpr int shallow_reply = 16;
constexpr int shallow_corner_reply = 12;
constexpr int shallow_unstable = 1;
constexpr int shallow_not_lonely = 8;
constexpr int shallow_even = 4;
constexpr int shallow_not_corner = 4;
constexpr int shallow_x_square = 4;
/// A move that costs this much more than the cheapest is hardly ever the easiest to prove.
constexpr int rated_margin = 24;

// In the evaluation's units.

/// How far from the threshold a trial gives up a line.
[[gnu::always_inline]] inline int trial_margin(int empties) { return 48 + 2 * (empties - evaluated_from); }
/// A move that is this far above the threshold runs no risk.
constexpr int safe_margin = 32;
/// After a move that had no hope, the other side is taken to lead by this much more.
constexpr int favour = 16;
/// A side that is this far below the threshold need not choose its moves with care.
[[gnu::always_inline]] inline int hopeless_margin(int empties) { return 48 + 8 * (empties - evaluated_from); }

// In units of effort.

/// For the move that held in an earlier search: enough to put it first.
constexpr int favourite_bonus = 4000;
/// Of each unit of value within `safe_margin`.
constexpr int risk_cost = 9;
/// Of each unit of value, however safe.
constexpr int value_worth = 1;
/// In sixteenths: how far looking ahead is believed over the first guess.
constexpr int planning_trust = 12;
/// Answers that are further behind the easiest are not looked into.
constexpr int answer_margin = 96;
/// The same for the moves that are being ordered.
[[gnu::always_inline]] inline int rival_margin(int empties) { return 128 + 16 * (empties - planned_from); }

[[gnu::always_inline]] inline int planning_rounds(int empties) {
  return (empties >= planned_from) + (empties >= twice_planned_from);
}

/// The depth of the search that weighs a move's risk.
[[gnu::always_inline]] inline int ordering_depth(int empties) { return 1 + (empties - lookahead_from) / 2; }

/// The depth of the search by which a trial judges a line.
[[gnu::always_inline]] inline int trial_depth(int empties) { return (empties - evaluated_from + 1) / 3; }

/// The depth of the search that gives the first guess at a value.
[[gnu::always_inline]] inline int guess_depth(int empties) { return empties < evaluated_from ? 0 : empties / 2 - 4; }

// In thousandths: the chance that a move holds, which makes a waste of the work on those after it.

/// Work with this little doubt is always started.
constexpr int slight_doubt = 60;
/// The doubt that is worth bearing, times the searches that the wide search has.
constexpr int doubt_for_one_search = 20000;
/// Doubts that differ by less are taken to be the same.
constexpr int doubt_step = 20;

/// More than certain if the side leads, so that its other moves wait however idle the search is.
[[gnu::always_inline]] inline int first_move_doubt(int lead, int empties) {
  constexpr float when_even = 900;
  const auto halving_deficit = static_cast<float>(empties + 5);
  return lead > 0 ? 3000 : static_cast<int>(when_even * __builtin_exp2f(static_cast<float>(lead) / halving_deficit));
}
/// The second move has this share of the first's, up to the limit, and each later move a smaller one.
constexpr int second_move_rarity = 4;
constexpr int later_move_rarity = 16;
constexpr int most_later_doubt = 1500;

}  // namespace flipbook::endgame
