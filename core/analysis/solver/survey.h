#pragma once

#include "core/analysis/solver/branch.h"
#include "core/analysis/solver/ordering.h"
#include "core/analysis/solver/shallow_search.h"

namespace flipbook::endgame {

/// What a search gives if it cannot tell yet.
constexpr int unanswered = max_value + 2;

/// The first look at a branch, which settles it or orders its moves. The further from the end, the more it spends on
/// that. A node is counted by the node that makes it.
template <class Kernel>
class Survey {
 public:
  Survey(Workspace& workspace, Tables& tables, Branch<Kernel>& branch, bool is_wide)
      : workspace_(workspace),
        tables_(tables),
        table_(tables.of(branch.rigour)),
        branch_(branch),
        node_(branch.node),
        threshold_(branch.threshold),
        is_last_(!is_wide && node_.empties == evaluated_from) {}

  /// A bound from the table, or a trial's guess.
  int recall() {
    table_.prefetch(node_.position);
    // After a move that had no hope, a side needs no evaluation to say that it is ahead.
    const Branch<Kernel>* parent = branch_.has_passed ? nullptr : branch_.parent;
    const int lead = parent != nullptr && parent->outlook == Outlook::hopeless
                         ? favour - parent->lead
                         : Lookahead<Kernel>(workspace_).evaluate(node_) - threshold_ * units_per_disc;
    branch_.lead = lead;
    branch_.outlook = lead > 0                                 ? Outlook::hopeful
                      : lead > -hopeless_margin(node_.empties) ? Outlook::doubtful
                                                               : Outlook::hopeless;
    // A proof may ask the trials for a move, and a trial may tell the proofs what the wide search found.
    if (branch_.rigour == Rigour::trial)
      tables_.proofs.prefetch(node_.position);
    else if (branch_.outlook != Outlook::hopeless && node_.empties >= trial_moves_from)
      tables_.trials.prefetch(node_.position);
    const Finding known = table_.find(node_.position);
    favourite_ = known.move;
    if (known.settles(threshold_)) return known.bound_for(threshold_);
    const int side = branch_.rigour == Rigour::trial ? likely_side() : 0;
    return side != 0 ? threshold_ + side : unanswered;
  }

  /// Gives the branch its moves, unless they give a bound at once. That is then in the table.
  int expand() { return branch_.outlook == Outlook::hopeless ? expand_without_hope() : expand_with_hope(); }

 private:
  int expand_with_hope() {
    Children<Kernel, true> children(node_.position, node_.moves, 0, threshold_);
    workspace_.nodes += children.size();
    if (const int least = children.secured_value(); least > threshold_) return kept(least);
    if (is_last_) {
      const int least = ShallowSearch<Kernel>(workspace_).cached_floor(children, threshold_);
      if (least > threshold_) return kept(least);
    }
    prefetch(children);
    if (node_.empties >= asked_first_from) {
      if (const int least = known_floor(children); least > threshold_) return kept(least);
    }
    if (children.size() > 1) {
      if (favourite_ == Finding::no_move && node_.empties >= trial_moves_from)
        favourite_ = tables_.trials.find(node_.position).move;
      Ordering<Kernel>(workspace_).order(node_, children, threshold_, favourite_);
    }
    if (!is_last_ && node_.empties < asked_first_from) {
      if (const int least = known_floor(children); least > threshold_) return kept(least);
    }
    return hand_over(children);
  }

  /// Every move will probably have to be tried, so their order matters little.
  int expand_without_hope() {
    Children<Kernel> children(node_.position, node_.moves, 0);
    workspace_.nodes += children.size();
    prefetch(children);
    return hand_over(children);
  }

  template <class Children>
  [[gnu::always_inline]] void prefetch(const Children& children) const {
    if (is_last_) return;
    for (int child = 0; child < children.size(); ++child) table_.prefetch(children.position(child));
  }

  /// The shallow search takes the moves at once, and otherwise the branch does.
  template <class Children>
  [[gnu::always_inline]] int hand_over(Children& children) {
    if (!is_last_) {
      branch_.untried.set(children);
      return unanswered;
    }
    int best = -max_value - 1;
    int move = 0;
    for (int tried = 0; tried < children.size() && best < threshold_; ++tried) {
      const int child = children.next();
      const int value = -shallow(children.position(child), children.replies(child));
      best = value > best ? value : best;
      move = children.index(child);
    }
    return kept(best, move);
  }

  [[gnu::always_inline]] int shallow(Position position, Bitboard moves) {
    constexpr int empties = evaluated_from - 1;
    ShallowSearch<Kernel> search(workspace_);
    const Bitboard odd = odd_quadrants(empty_in(position));
    return branch_.outlook == Outlook::hopeful
               ? search.template bound<empties, false>(position.mover, position.other, moves, odd, -threshold_)
               : search.template bound<empties, true>(position.mover, position.other, moves, odd, -threshold_);
  }

  int kept(int value, int move = Finding::no_move) {
    table_.narrow(node_.position, value, threshold_, move, node_.empties);
    return value;
  }

  /// 1 if the value is probably far above the threshold, -1 if far below, and otherwise 0.
  int likely_side() {
    const int low = threshold_ * units_per_disc - trial_margin(node_.empties);
    const int high = threshold_ * units_per_disc + trial_margin(node_.empties);
    const int likely = Lookahead<Kernel>(workspace_).estimate(node_, trial_depth(node_.empties), low, high);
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
  Tables& tables_;
  Table& table_;
  Branch<Kernel>& branch_;
  const Node& node_;
  const int threshold_;
  /// Its children are for the shallow search.
  const bool is_last_;
  int favourite_ = Finding::no_move;
};

}  // namespace flipbook::endgame
