#pragma once

#include "core/analysis/solver/children.h"
#include "core/analysis/solver/workspace.h"

namespace flipbook::endgame {

/// A position with what the searches would otherwise work out again.
struct Node {
  Patterns patterns;
  Position position;
  Bitboard moves;
  int empties;

  template <class Kernel>
  [[gnu::always_inline]] static Node of(Position position) {
    return {Patterns(position), position, Kernel::legal_moves(position), count(empty_in(position))};
  }
  template <class Kernel>
  [[gnu::always_inline]] Node after_pass() const {
    const Position next = passed(position);
    return {patterns.passed(), next, Kernel::legal_moves(next), empties};
  }
  [[gnu::always_inline]] Node after(int index, Position next, Bitboard replies) const {
    return {Patterns(patterns, index, next.mover ^ position.other), next, replies, empties - 1};
  }
  template <class Children>
  [[gnu::always_inline]] Node after(const Children& children, int child) const {
    return after(children.index(child), children.position(child), children.replies(child));
  }
};

/// A shallow alpha-beta search on the trained evaluation, whose units it uses.
template <class Kernel>
class Lookahead {
 public:
  static constexpr int unbounded = 1 << 12;

  explicit Lookahead(Workspace& workspace) : workspace_(workspace) {}

  [[gnu::always_inline]] int evaluate(const Node& node) const {
    const char* weights = workspace_.weights + stage_of(node.empties) * stage_size;
    const int opposing_moves = count(Kernel::legal_moves(passed(node.position)));
    int total = -term_count * zero_weight;
    node.patterns.for_each_term(count(node.moves), opposing_moves, node.empties,
                                [&](std::size_t place) { total += weights[place]; });
    return total;
  }

  [[gnu::always_inline]] int estimate(const Node& node, int depth, int alpha, int beta) {
    return depth == 0 ? evaluate(node) : search(node, depth, alpha, beta);
  }

 private:
  int search(const Node& node, int depth, int alpha, int beta) {
    if (node.moves == 0) {
      const Node next = node.after_pass<Kernel>();
      if (next.moves == 0) return final_value(node.position) * units_per_disc;
      ++workspace_.nodes;
      return -search(next, depth, -beta, -alpha);
    }
    Children<Kernel> children(node.position, node.moves, 0);
    if (depth > 1) order(node, children);
    int best = -unbounded;
    int best_move = 0;
    for (int tried = 0; tried < children.size() && best < beta; ++tried) {
      const int child = children.next();
      ++workspace_.nodes;
      const int value = -estimate(node.after(children, child), depth - 1, -beta, best > alpha ? -best : -alpha);
      if (value > best) {
        best = value;
        best_move = children.index(child);
      }
    }
    if (depth > 1 && best > alpha) {
      workspace_.estimates.keep_move(node.position, best_move, depth);
    }
    return best;
  }

  void order(const Node& node, Children<Kernel>& children) {
    const int earlier_best = workspace_.estimates.find(node.position).move;
    workspace_.nodes += children.size();
    for (int child = 0; child < children.size(); ++child) {
      const bool was_best = children.index(child) == earlier_best;
      children.set_cost(child, was_best ? -unbounded : evaluate(node.after(children, child)));
    }
  }

  Workspace& workspace_;
};

}  // namespace flipbook::endgame
