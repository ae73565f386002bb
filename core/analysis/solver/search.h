#pragma once

#include "core/analysis/solver/last_squares.h"
#include "core/analysis/solver/lookahead.h"
#include "core/analysis/solver/tuning.h"

namespace flipbook::endgame {

/// The exact null-window search. The further from the end, the more it spends on choosing which move to try first.
/// Results are bounds, as those of `Workspace::bound` are. A node is counted by the node that makes it.
template <class Kernel>
class Search {
 public:
  static int bound(Workspace& workspace, Position position, int threshold, Rigour rigour) {
    ++workspace.nodes;
    return Search(workspace, rigour).deep(Node::of<Kernel>(position), threshold);
  }

  static int estimate(Workspace& workspace, Position position, int depth) {
    ++workspace.nodes;
    return Lookahead<Kernel>(workspace).estimate(Node::of<Kernel>(position), depth, -unbounded, unbounded);
  }

 private:
  static constexpr int unbounded = Lookahead<Kernel>::unbounded;

  Search(Workspace& workspace, Rigour rigour)
      : workspace_(workspace),
        table_(rigour == Rigour::proof ? workspace.proofs : workspace.trials),
        lookahead_(workspace),
        rigour_(rigour) {}

  /// An upper bound from the opponent's stable discs, worked out only if it could be below the threshold.
  [[gnu::always_inline]] static int ceiling(Position position, int empties, int threshold) {
    if (max_value - 2 * count(position.other) + stability_slack(empties) > threshold) return max_value;
    return max_value - 2 * count(Kernel::stable_discs(position));
  }

  [[gnu::always_inline]] Finding recall(const Node& node) const {
    if (const Finding* known = table_.find(node.position)) return *known;
    return {-max_value, max_value, Finding::no_move, static_cast<std::uint8_t>(node.empties)};
  }

  [[gnu::always_inline]] static Finding narrowed(Finding known, int value, int threshold, int move) {
    const auto bound = static_cast<std::int8_t>(value);
    if (value > threshold) return {bound, known.upper, static_cast<std::uint8_t>(move), known.depth};
    return {known.lower, bound, known.move, known.depth};
  }

  /// Orders moves by the replies that they leave. There is a copy for each number of empty squares, since each has its
  /// own habits for the processor to predict. The position comes as two words, which compilers then keep in registers.
  template <int empties>
  [[gnu::noinline]] int shallow(Bitboard mover, Bitboard other, Bitboard moves, Bitboard odd, int threshold) {
    const Position position{mover, other};
    if (const int most = ceiling(position, empties, threshold); most < threshold) return most;
    if constexpr (empties <= last_squares) {
      std::uint64_t nodes = 0;
      const int value = LastSquares<Kernel>::template bound<empties>(position, moves, odd, threshold, nodes);
      workspace_.nodes += nodes;
      return value;
    } else {
      if (moves == 0) [[unlikely]] {
        const Bitboard replies = Kernel::legal_moves(passed(position));
        if (replies == 0) return final_value(position);
        ++workspace_.nodes;
        return -shallow<empties>(other, mover, replies, odd, -threshold);
      }
      // The children are made while the entry is on its way from memory.
      Cache::Entry* entry = empties >= cached_from ? workspace_.recent.prefetched(position) : nullptr;
      Children<Kernel> children(position, moves, odd);
      if (entry != nullptr && entry->settles(position, threshold)) return entry->bound;
      workspace_.nodes += children.size();
      int best = -max_value - 1;
      for (int tried = 0; tried < children.size() && best < threshold; ++tried) {
        const int child = children.next();
        const Position next = children.position(child);
        const int value = -shallow<empties - 1>(next.mover, next.other, children.replies(child),
                                                odd ^ quadrant_of(children.index(child)), -threshold);
        best = value > best ? value : best;
      }
      if (entry != nullptr) entry->set(position, best, threshold);
      return best;
    }
  }

  /// Orders moves by the evaluation. It also takes positions that start with too few empty squares for `shallow`.
  int deep(const Node& node, int threshold) {
    const Position position = node.position;
    if (node.empties == evaluated_from - 1) {
      const Bitboard odd = odd_quadrants(empty_in(position));
      return shallow<evaluated_from - 1>(position.mover, position.other, node.moves, odd, threshold);
    }
    if (node.moves == 0) {
      const Node next = node.after_pass<Kernel>();
      if (next.moves == 0) return final_value(position);
      ++workspace_.nodes;
      return -deep(next, -threshold);
    }
    if (const int most = ceiling(position, node.empties, threshold); most < threshold) return most;
    const Finding known = recall(node);
    if (known.lower > threshold) return known.lower;
    if (known.upper < threshold) return known.upper;
    if (rigour_ == Rigour::trial) {
      if (const int side = likely_side(node, threshold); side != 0) return threshold + side;
    }

    Children<Kernel> children(position, node.moves, 0);
    workspace_.nodes += children.size();
    if (node.empties > evaluated_from) {
      if (const int least = known_floor(children); least > threshold) return least;
    }
    if (children.size() > 1) order(node, children, favourite(node, known));

    int best = -max_value - 1;
    int move = 0;
    for (int tried = 0; tried < children.size() && best < threshold; ++tried) {
      const int child = children.next();
      const int value = -deep(node.after(children, child), -threshold);
      best = value > best ? value : best;
      move = children.index(child);
    }
    table_.store(position, narrowed(known, best, threshold, move));
    return best;
  }

  /// 1 if the value is probably far above the threshold, -1 if far below, and otherwise 0.
  int likely_side(const Node& node, int threshold) {
    const int low = threshold * units_per_disc - trial_margin;
    const int high = threshold * units_per_disc + trial_margin;
    const int likely = lookahead_.estimate(node, trial_depth(node.empties), low, high);
    return (likely >= high) - (likely <= low);
  }

  /// A lower bound from the children that are in the table.
  int known_floor(const Children<Kernel>& children) const {
    for (int child = 0; child < children.size(); ++child) table_.prefetch(children.position(child));
    int least = -max_value;
    for (int child = 0; child < children.size(); ++child) {
      const Finding* reply = table_.find(children.position(child));
      if (reply != nullptr && -reply->upper > least) least = -reply->upper;
    }
    return least;
  }

  /// The move that was best in an earlier search, if any.
  int favourite(const Node& node, Finding known) const {
    if (known.move != Finding::no_move || node.empties < trial_moves_from) return known.move;
    const Finding* trial = workspace_.trials.find(node.position);
    return trial != nullptr ? trial->move : Finding::no_move;
  }

  /// A good move with few replies is likely to settle the question, and soon.
  void order(const Node& node, Children<Kernel>& children, int first_move) {
    const int depth = ordering_depth(node.empties);
    for (int child = 0; child < children.size(); ++child) {
      if (children.index(child) == first_move) {
        children.set_cost(child, -unbounded);
        continue;
      }
      const int value = lookahead_.estimate(node.after(children, child), depth, -unbounded, unbounded);
      children.set_cost(child, value + reply_cost * count(children.replies(child)));
    }
  }

  Workspace& workspace_;
  Table& table_;
  Lookahead<Kernel> lookahead_;
  Rigour rigour_;
};

template <class Kernel>
constexpr Path path_of{Search<Kernel>::bound, Search<Kernel>::estimate};

}  // namespace flipbook::endgame
