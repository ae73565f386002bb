#pragma once

#include "core/analysis/solver/lookahead.h"

namespace flipbook::endgame {

/// Orders the moves of a side that hopes to reach the threshold, by the effort that each would take to prove.
template <class Kernel>
class Ordering {
 public:
  using Moves = Children<Kernel, true>;

  explicit Ordering(Workspace& workspace) : workspace_(workspace) {}

  /// `favourite` is a square that did well in an earlier search, or none.
  void order(const Node& node, Moves& moves, int threshold, int favourite) {
    Efforts efforts;
    if (node.empties < all_rated_from) return order_likely(node, moves, threshold, favourite);
    rate(node, moves, threshold, efforts);
    if (node.empties >= lookahead_from) add_risks(node, moves, threshold, efforts);
    for (int move = 0; move < moves.size(); ++move) {
      if (moves.index(move) == favourite) efforts[move] -= favourite_bonus;
    }
    const int rounds = planning_rounds(node.empties);
    if (rounds > 0) choose_among_best(node, moves, threshold, rounds, efforts);
    for (int move = 0; move < moves.size(); ++move) moves.set_cost(move, efforts[move]);
  }

 private:
  using Efforts = std::array<int, most_empties>;
  static constexpr int unbounded = Lookahead<Kernel>::unbounded;

  /// Of showing that the side to move stays below the threshold.
  [[gnu::always_inline]] int effort_of(const Node& node, int stable, int threshold) const {
    const char* values = workspace_.weights + stage_of(node.empties) * stage_size;
    const char* efforts = workspace_.effort.groups;
    const Bitboard opposing_moves = Kernel::legal_moves(passed(node.position));
    int value = -term_count * zero_weight;
    int effort = value;
    node.patterns.for_each_term(count(node.moves), count(opposing_moves), node.empties, [&](std::size_t place) {
      value += values[place];
      effort += efforts[place];
    });
    const Prospect prospect{node.position, node.moves, opposing_moves, value, stable, threshold};
    return effort_by_rule(prospect) + effort_weight_scale * effort +
           effort_by_network(prospect, workspace_.effort.rows);
  }

  /// Rates only the moves that the first order puts near the front, and none if one is far ahead. The rest follow.
  [[gnu::noinline]] void order_likely(const Node& node, Moves& moves, int threshold, int favourite) const {
    constexpr int far_behind = 32 * units_per_doubling;
    const int limit = moves.least_cost() + rated_margin;
    unsigned likely = 0;
    for (int move = 0; move < moves.size(); ++move) {
      likely |= static_cast<unsigned>(moves.cost(move) <= limit) << move;
      moves.set_cost(move, moves.index(move) == favourite ? -far_behind : far_behind + moves.cost(move));
    }
    if (favourite != Finding::no_move || (likely & (likely - 1)) == 0) return;
    for (; likely != 0; likely &= likely - 1) {
      const int move = lowest(likely);
      moves.set_cost(move, effort_of(node.after(moves, move), moves.stable(move), -threshold));
    }
  }

  [[gnu::noinline]] void rate(const Node& node, const Moves& moves, int threshold, Efforts& efforts) const {
    for (int move = 0; move < moves.size(); ++move)
      efforts[move] = effort_of(node.after(moves, move), moves.stable(move), -threshold);
  }

  /// A search knows better than the evaluation which moves may fall short.
  void add_risks(const Node& node, const Moves& moves, int threshold, Efforts& efforts) {
    Lookahead<Kernel> lookahead(workspace_);
    for (int move = 0; move < moves.size(); ++move) {
      const int value =
          -lookahead.estimate(node.after(moves, move), ordering_depth(node.empties), -unbounded, unbounded);
      const int shortfall = threshold * units_per_disc + safe_margin - value;
      efforts[move] += (shortfall > 0 ? shortfall * risk_cost : 0) - value * value_worth;
    }
  }

  static int least_of(const Efforts& efforts, int size) {
    int least = efforts[0];
    for (int move = 1; move < size; ++move) least = efforts[move] < least ? efforts[move] : least;
    return least;
  }

  /// Plans the moves that seem nearly the best, if there are several, and puts them before the rest.
  void choose_among_best(const Node& node, const Moves& moves, int threshold, int rounds, Efforts& efforts) {
    constexpr int far_behind = 16 * units_per_doubling;
    const int limit = least_of(efforts, moves.size()) + rival_margin(node.empties);
    int rivals = 0;
    for (int move = 0; move < moves.size(); ++move) rivals += efforts[move] <= limit;
    if (rivals == 1) return;
    for (int move = 0; move < moves.size(); ++move) {
      efforts[move] += efforts[move] <= limit
                           ? correction(node.after(moves, move), moves.stable(move), -threshold, rounds)
                           : far_behind;
    }
  }

  /// What to add to `effort_of`, after looking at every move and the easiest answer to each, `rounds` times over.
  int correction(const Node& node, int stable, int threshold, int rounds) {
    if (node.moves == 0) return 0;
    const Children<Kernel> moves(node.position, node.moves, 0);
    workspace_.nodes += moves.size();
    float nodes = 0;
    for (int move = 0; move < moves.size(); ++move) {
      const int effort = easiest_answer(node.after(moves, move), stable, -threshold, rounds);
      nodes += __builtin_exp2f(static_cast<float>(effort) / units_per_doubling);
    }
    const int planned = static_cast<int>(__builtin_log2f(nodes) * units_per_doubling);
    return (planned - effort_of(node, stable, threshold)) * planning_trust / 16;
  }

  int easiest_answer(const Node& node, int stable, int threshold, int rounds) {
    if (node.moves == 0) return effort_of(node.after_pass<Kernel>(), stable, -threshold);
    const Moves moves(node.position, node.moves, 0);
    workspace_.nodes += moves.size();
    Efforts efforts;
    rate(node, moves, threshold, efforts);
    const int least = least_of(efforts, moves.size());
    if (rounds == 1) return least;
    int easiest = 1 << 16;
    for (int move = 0; move < moves.size(); ++move) {
      if (efforts[move] > least + answer_margin) continue;
      const int effort =
          efforts[move] + correction(node.after(moves, move), moves.stable(move), -threshold, rounds - 1);
      easiest = effort < easiest ? effort : easiest;
    }
    return easiest;
  }

  Workspace& workspace_;
};

}  // namespace flipbook::endgame
