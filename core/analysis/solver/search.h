#pragma once

#include "core/analysis/solver/ordering.h"
#include "core/analysis/solver/shallow_search.h"

namespace flipbook::endgame {

/// The exact null-window search. The further from the end, the more it spends on choosing which move to try first.
/// Results are bounds, as those of `Workspace::bound` are. A node is counted by the node that makes it.
///
/// Several threads may run the same search on the same tables. Each puts off the moves that another is busy with, and
/// gives up a question once the table has its answer.
template <class Kernel>
class Search {
 public:
  static int bound(Workspace& workspace, const Question& question) {
    ++workspace.nodes;
    return Search(workspace, question).deep(Node::of<Kernel>(question.position), question.threshold);
  }

  static int estimate(Workspace& workspace, Position position, int depth) {
    ++workspace.nodes;
    return Lookahead<Kernel>(workspace).estimate(Node::of<Kernel>(position), depth, -unbounded, unbounded);
  }

 private:
  static constexpr int unbounded = Lookahead<Kernel>::unbounded;

  /// A node on the way from the root.
  struct Ancestor {
    Position position;
    int threshold;
    const Ancestor* parent;
  };

  struct Best {
    int value = -max_value - 1;
    int move = 0;
  };

  Search(Workspace& workspace, const Question& question)
      : workspace_(workspace),
        question_(question),
        table_(question.rigour == Rigour::proof ? question.tables.proofs : question.tables.trials),
        lookahead_(workspace) {}

  [[gnu::always_inline]] static int settled_by(Finding known, int threshold) {
    return known.lower > threshold ? known.lower : known.upper < threshold ? known.upper : unanswered;
  }

  /// It also takes positions that start with too few empty squares for the shallow search. A side `is_favoured` after a
  /// move that had no hope, and then needs no evaluation to say so.
  int deep(const Node& node, int threshold, bool is_favoured = false) {
    if (node.moves == 0) {
      const Node next = node.after_pass<Kernel>();
      if (next.moves == 0) return final_value(node.position);
      ++workspace_.nodes;
      return -deep(next, -threshold);
    }
    table_.prefetch(node.position);
    const int lead = is_favoured ? 1 : lookahead_.evaluate(node) - threshold * units_per_disc;
    const Finding known = table_.find(node.position);
    if (const int value = settled_by(known, threshold); value != unanswered) return value;
    if (question_.rigour == Rigour::trial) {
      if (const int side = likely_side(node, threshold); side != 0) return threshold + side;
    }
    const Best best = lead > -hopeless_margin(node.empties) ? try_with_hope(node, threshold, lead > 0, known.move)
                                                            : try_without_hope(node, threshold);
    if (is_unwinding_) [[unlikely]] {
      const int value = settled_by(table_.find(node.position), threshold);
      is_unwinding_ = value == unanswered;
      return value;
    }
    table_.narrow(node.position, best.value, threshold, best.move, node.empties);
    return best.value;
  }

  Best try_with_hope(const Node& node, int threshold, bool should_win, int favourite) {
    Children<Kernel, true> children(node.position, node.moves, 0, threshold);
    workspace_.nodes += children.size();
    if (const int least = children.secured_value(); least > threshold) return {least, Finding::no_move};
    if (node.empties == evaluated_from) {
      const int least = ShallowSearch<Kernel>(workspace_).cached_floor(children, threshold);
      if (least > threshold) return {least, Finding::no_move};
    }
    prefetch(node, children);
    if (node.empties >= asked_first_from) {
      if (const int least = known_floor(children); least > threshold) return {least, Finding::no_move};
    }
    if (children.size() > 1) {
      if (favourite == Finding::no_move && node.empties >= trial_moves_from)
        favourite = question_.tables.trials.find(node.position).move;
      Ordering<Kernel>(workspace_).order(node, children, threshold, favourite);
    }
    if (node.empties > evaluated_from && node.empties < asked_first_from) {
      if (const int least = known_floor(children); least > threshold) return {least, Finding::no_move};
    }
    return try_each</*is_hopeless=*/false>(node, children, threshold, should_win);
  }

  /// Every move will probably have to be tried, so their order matters little.
  Best try_without_hope(const Node& node, int threshold) {
    Children<Kernel> children(node.position, node.moves, 0);
    workspace_.nodes += children.size();
    prefetch(node, children);
    return try_each</*is_hopeless=*/true>(node, children, threshold, false);
  }

  template <class Children>
  [[gnu::always_inline]] void prefetch(const Node& node, const Children& children) const {
    if (node.empties <= evaluated_from) return;
    for (int child = 0; child < children.size(); ++child) table_.prefetch(children.position(child));
  }

  template <bool is_hopeless, class Children>
  [[gnu::always_inline]] Best try_each(const Node& node, Children& children, int threshold, bool should_win) {
    if (node.empties >= shared_from && question_.is_shared) return share_each(node, children, threshold);
    Best best;
    for (int tried = 0; tried < children.size() && best.value < threshold; ++tried) {
      const int child = children.next();
      const int value = node.empties == evaluated_from
                            ? -shallow(children.position(child), children.replies(child), -threshold, !should_win)
                            : -deep(node.after(children, child), -threshold, is_hopeless);
      best = {value > best.value ? value : best.value, children.index(child)};
    }
    return best;
  }

  [[gnu::always_inline]] int shallow(Position position, Bitboard moves, int threshold, bool should_win) {
    constexpr int empties = evaluated_from - 1;
    ShallowSearch<Kernel> search(workspace_);
    const Bitboard odd = odd_quadrants(empty_in(position));
    return should_win ? search.template bound<empties, true>(position.mover, position.other, moves, odd, threshold)
                      : search.template bound<empties, false>(position.mover, position.other, moves, odd, threshold);
  }

  /// Every thread tries the first move, which usually settles the question or shows that none will.
  template <class Children>
  [[gnu::noinline]] Best share_each(const Node& node, Children& children, int threshold) {
    static_assert(shared_from > evaluated_from);
    is_unwinding_ = is_moot();
    const Ancestor here{node.position, threshold, ancestors_};
    ancestors_ = &here;
    Best best;
    const auto goes_on = [&] { return best.value < threshold && !is_unwinding_; };
    const auto search = [&](int child) {
      const int value = -deep(node.after(children, child), -threshold);
      best = {value > best.value ? value : best.value, children.index(child)};
    };
    BusyList& busy = question_.tables.busy;
    std::array<int, most_empties> put_off;
    int waiting = 0;
    for (int tried = 0; tried < children.size() && goes_on(); ++tried) {
      const int child = children.next();
      if (!busy.enter(children.position(child)) && tried > 0) {
        put_off[waiting++] = child;
        continue;
      }
      search(child);
      busy.leave(children.position(child));
    }
    for (int next = 0; next < waiting && goes_on(); ++next) search(put_off[next]);
    ancestors_ = here.parent;
    return best;
  }

  /// Whether another thread has answered a question that this one is working towards.
  bool is_moot() const {
    for (const Ancestor* above = ancestors_; above != nullptr; above = above->parent) {
      if (settled_by(table_.find(above->position), above->threshold) != unanswered) return true;
    }
    return question_.is_withdrawn.load(std::memory_order_relaxed);
  }

  /// 1 if the value is probably far above the threshold, -1 if far below, and otherwise 0.
  int likely_side(const Node& node, int threshold) {
    const int low = threshold * units_per_disc - trial_margin;
    const int high = threshold * units_per_disc + trial_margin;
    const int likely = lookahead_.estimate(node, trial_depth(node.empties), low, high);
    return (likely >= high) - (likely <= low);
  }

  /// A lower bound from the children that are in the table.
  int known_floor(const Children<Kernel, true>& children) const {
    int least = -max_value;
    for (int child = 0; child < children.size(); ++child) {
      const int floor = -table_.find(children.position(child)).upper;
      least = floor > least ? floor : least;
    }
    return least;
  }

  Workspace& workspace_;
  const Question& question_;
  Table& table_;
  Lookahead<Kernel> lookahead_;
  const Ancestor* ancestors_ = nullptr;
  /// Results mean nothing until a node is reached whose answer is in the table.
  bool is_unwinding_ = false;
};

template <class Kernel>
constexpr Path path_of{Search<Kernel>::bound, Search<Kernel>::estimate};

}  // namespace flipbook::endgame
