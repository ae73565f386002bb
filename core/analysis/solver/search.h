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
  static int bound(Workspace& workspace, Position position, int threshold) {
    ++workspace.nodes;
    return Search(workspace).deep(Node::of<Kernel>(position), threshold);
  }

  static int estimate(Workspace& workspace, Position position, int depth) {
    ++workspace.nodes;
    return Lookahead<Kernel>(workspace).estimate(Node::of<Kernel>(position), depth, -unbounded, unbounded);
  }

 private:
  static constexpr int unbounded = Lookahead<Kernel>::unbounded;

  explicit Search(Workspace& workspace) : workspace_(workspace), lookahead_(workspace) {}

  /// An upper bound from the opponent's stable discs, worked out only if it could be below the threshold.
  [[gnu::always_inline]] static int ceiling(Position position, int threshold) {
    if (max_value - 2 * count(position.other) + 8 > threshold) return max_value;
    return max_value - 2 * count(Kernel::stable_discs(position));
  }

  [[gnu::always_inline]] static Finding recall(const Table& table, Position position, int empties) {
    const Finding* known = table.find(position);
    return known != nullptr ? *known
                            : Finding{-max_value, max_value, Finding::no_move, static_cast<std::uint8_t>(empties)};
  }

  [[gnu::always_inline]] static Finding narrowed(Finding known, int value, int threshold, int move) {
    if (value > threshold)
      return {static_cast<std::int8_t>(value), known.upper, static_cast<std::uint8_t>(move), known.depth};
    return {known.lower, static_cast<std::int8_t>(value), known.move, known.depth};
  }

  int last(Position position, Bitboard moves, Bitboard odd, int threshold) {
    if (const int most = ceiling(position, threshold); most < threshold) return most;
    std::uint64_t nodes = 0;
    const int value = LastSquares<Kernel>::template bound<last_squares>(position, moves, odd, threshold, nodes);
    workspace_.nodes += nodes;
    return value;
  }

  /// Orders moves by the replies that they leave.
  int shallow(Position position, Bitboard moves, Bitboard odd, int empties, int threshold) {
    if (moves == 0) [[unlikely]] {
      const Position passed{position.other, position.mover};
      const Bitboard replies = Kernel::legal_moves(passed);
      if (replies == 0) return final_value(position);
      ++workspace_.nodes;
      return -shallow(passed, replies, odd, empties, -threshold);
    }
    if (const int most = ceiling(position, threshold); most < threshold) return most;
    Finding known{};
    if (empties >= cached_from) {
      known = recall(workspace_.recent, position, 0);
      if (known.lower > threshold) return known.lower;
      if (known.upper < threshold) return known.upper;
    }
    Children<Kernel> children(position, moves, odd);
    workspace_.nodes += children.size();
    int best = -max_value - 1;
    for (int tried = 0; tried < children.size(); ++tried) {
      const int child = children.next();
      const Position next = children.position(child);
      const Bitboard next_odd = odd ^ quadrant_of(children.index(child));
      const int value = empties == last_squares + 1
                            ? -last(next, children.replies(child), next_odd, -threshold)
                            : -shallow(next, children.replies(child), next_odd, empties - 1, -threshold);
      best = value > best ? value : best;
      if (best > threshold) break;
    }
    if (empties >= cached_from) workspace_.recent.store(position, narrowed(known, best, threshold, 0));
    return best;
  }

  /// Orders moves by the evaluation. It also takes positions that start with too few empty squares for `shallow`.
  int deep(const Node& node, int threshold) {
    const Position position = node.position;
    if (node.empties < evaluated_from && node.empties > last_squares) {
      return shallow(position, node.moves, odd_quadrants(~(position.mover | position.other)), node.empties, threshold);
    }
    if (node.moves == 0) {
      const Node passed = node.passed<Kernel>();
      if (passed.moves == 0) return final_value(position);
      ++workspace_.nodes;
      return -deep(passed, -threshold);
    }
    if (const int most = ceiling(position, threshold); most < threshold) return most;
    const Finding known = recall(workspace_.proofs, position, node.empties);
    if (known.lower > threshold) return known.lower;
    if (known.upper < threshold) return known.upper;

    Children<Kernel> children(position, node.moves, 0);
    workspace_.nodes += children.size();
    if (node.empties > evaluated_from) {
      for (int child = 0; child < children.size(); ++child) workspace_.proofs.prefetch(children.position(child));
      for (int child = 0; child < children.size(); ++child) {
        const Finding* reply = workspace_.proofs.find(children.position(child));
        if (reply != nullptr && -reply->upper > threshold) return -reply->upper;
      }
    }
    order(node, children, known.move, threshold);

    int best = -max_value - 1;
    int move = 0;
    for (int tried = 0; tried < children.size() && best < threshold; ++tried) {
      const int child = children.next();
      const int value = -deep(node.after(children, child), -threshold);
      best = value > best ? value : best;
      move = children.index(child);
    }
    workspace_.proofs.store(position, narrowed(known, best, threshold, move));
    return best;
  }

  void order(const Node& node, Children<Kernel>& children, int known_move, int threshold) {
    if (children.size() == 1) return;
    const int depth = ordering_depth(node.empties);
    const int alpha = -threshold * units_per_disc - window_above;
    const int beta = -threshold * units_per_disc + window_below;
    for (int child = 0; child < children.size(); ++child) {
      if (children.index(child) == known_move) {
        children.set_cost(child, -unbounded);
        continue;
      }
      const Bitboard replies = children.replies(child);
      const int value = lookahead_.estimate(node.after(children, child), depth, alpha, beta);
      children.set_cost(child, value + reply_cost * (count(replies) + count(replies & corner_squares)));
    }
  }

  Workspace& workspace_;
  Lookahead<Kernel> lookahead_;
};

template <class Kernel>
constexpr Path path_of{Search<Kernel>::bound, Search<Kernel>::estimate};

}  // namespace flipbook::endgame
