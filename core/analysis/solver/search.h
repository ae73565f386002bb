#pragma once

#include <deque>
#include <vector>

#include "core/analysis/solver/survey.h"
#include "core/analysis/solver/wide_leaves.h"

namespace flipbook::endgame {

/// The exact null-window search, far from the end. It keeps its tree itself, so it can leave a line that has to wait
/// and go on with another: a line waits for the wide search, or for another line that is busy with the same position.
///
/// Several threads may run it on the same tables. Each puts off the moves that another is busy with, and gives up a
/// question once the table has its answer.
template <class Kernel>
class Search {
 public:
  static void answer(Workspace& workspace, Agenda& agenda, const Terms& terms) {
    Search(workspace, agenda, terms).run();
  }

  static int estimate(Workspace& workspace, Position position, int depth) {
    constexpr int unbounded = Lookahead<Kernel>::unbounded;
    ++workspace.nodes;
    return Lookahead<Kernel>(workspace).estimate(Node::of<Kernel>(position), depth, -unbounded, unbounded);
  }

  Search(const Search&) = delete;
  ~Search() {
    for (One& branch : branches_) unmark(branch);
  }

 private:
  using One = Branch<Kernel>;

  /// An inquiry that needs another search.
  struct Again {
    int index;
  };

  Search(Workspace& workspace, Agenda& agenda, const Terms& terms)
      : workspace_(workspace),
        agenda_(agenda),
        terms_(terms),
        leaves_(workspace, agenda.size() >= wide::least_inquiries && agenda.empties() >= wide::least_agenda_empties),
        has_many_lines_(terms.is_shared || leaves_.is_in_use()) {}

  void run() {
    while (!agenda_.is_answered() && !terms_.is_withdrawn.load(std::memory_order_relaxed)) {
      if (leaves_.has_room() && start_line()) continue;
      leaves_.advance([&](One& leaf, bool is_above) {
        const int value = leaf.threshold + (is_above ? 1 : -1);
        // The wide search gives up no line, so what it finds for a trial is proved.
        if (leaf.rigour == Rigour::trial)
          terms_.tables.proofs.narrow(leaf.node.position, value, leaf.threshold, Finding::no_move, leaf.node.empties);
        follow(conclude(leaf, value, Finding::no_move));
      });
      review_put_offs();
    }
  }

  /// False if it is best to wait for the lines that there are.
  bool start_line() {
    const bool has_unasked = started_ < agenda_.due();
    // The fewer searches the wide search has, the more it gains from another.
    const int hunger = has_unasked ? 0 : doubt_for_one_search / (leaves_.waiting() + 1);
    if (!again_.empty()) {
      const int index = again_.back().index;
      again_.pop_back();
      follow(ask(index));
    } else if (One* branch = offers_.best(hunger > slight_doubt ? hunger : slight_doubt)) {
      follow(branch);
    } else if (has_unasked) {
      follow(ask(agenda_.index_after(started_++)));
    } else if (!put_offs_.empty() && leaves_.waiting() <= (terms_.is_shared ? wide::few_searches : 0)) {
      resume_put_off();
    } else {
      return false;
    }
    return true;
  }

  /// Goes on with a few of the branches that are no longer busy.
  void review_put_offs() {
    constexpr int few = 16;
    for (int seen = 0; seen < few && seen < static_cast<int>(put_offs_.size()) && leaves_.has_room(); ++seen) {
      if (terms_.tables.busy.has(put_offs_.front()->node.position)) {
        put_offs_.push_back(put_offs_.front());
        put_offs_.pop_front();
      } else {
        resume_put_off();
      }
    }
  }

  void resume_put_off() {
    One& branch = *put_offs_.front();
    put_offs_.pop_front();
    branch.is_put_off = false;
    follow(open(branch));
  }

  // The functions that give a branch give the one whose next move is to be tried, or none if the line waits or ends.

  void follow(One* branch) {
    while (branch != nullptr) branch = try_next(*branch);
  }

  One* ask(int index) {
    const Inquiry& inquiry = agenda_[index];
    if (inquiry.needs_guess) {
      const int depth = guess_depth(count(empty_in(inquiry.position)));
      agenda_.start_from(index, estimate(workspace_, inquiry.position, depth) / units_per_disc);
    }
    ++workspace_.nodes;
    One& root = add(nullptr, index, inquiry.threshold(), inquiry.rigour);
    root.node = Node::of<Kernel>(inquiry.position);
    root.doubt = 0;
    return open_unless_busy(root);
  }

  One* try_next(One& branch) {
    if (terms_.is_shared && branch.node.empties >= shared_from) {
      if (terms_.is_withdrawn.load(std::memory_order_relaxed)) return nullptr;
      if (const auto [above, value] = answered_elsewhere(branch); above != nullptr) return report(*above, value);
    }
    const int index = branch.untried.take();
    const Position next = played(branch.node.position, index, Kernel::flips(branch.node.position, index));
    One& child = add(&branch, index, -branch.threshold, branch.rigour);
    child.node = branch.node.after(index, next, Kernel::legal_moves(next));
    child.turn = branch.tried++;
    branch.children[child.turn] = &child;
    branch.awaited |= only(child.turn);
    if (!has_many_lines_) return open(child);
    child.doubt = branch.doubt_of(child.turn);
    offers_.update(branch);
    return open_unless_busy(child);
  }

  bool is_watched(const One& branch) const { return has_many_lines_ && branch.node.empties >= shared_from; }

  One* open_unless_busy(One& branch) {
    if (!is_watched(branch) || !terms_.tables.busy.has(branch.node.position)) return open(branch);
    branch.is_put_off = true;
    put_offs_.push_back(&branch);
    return nullptr;
  }

  /// The highest branch on this line that the table settles, with its bound.
  std::pair<One*, int> answered_elsewhere(One& branch) const {
    std::pair<One*, int> highest{};
    for (One* above = &branch; above != nullptr; above = above->parent) {
      const Finding known = terms_.tables.of(above->rigour).find(above->node.position);
      if (known.settles(above->threshold)) highest = {above, known.bound_for(above->threshold)};
    }
    return highest;
  }

  One* open(One& branch) {
    branch.has_passed = branch.node.moves == 0;
    if (branch.has_passed) {
      branch.node = branch.node.template after_pass<Kernel>();
      branch.threshold = -branch.threshold;
      if (branch.node.moves == 0) return report(branch, final_value(branch.node.position));
      ++workspace_.nodes;
    }
    Survey<Kernel> survey(workspace_, terms_.tables, branch, leaves_.is_in_use());
    if (const int value = survey.recall(); value != unanswered) return report(branch, value);
    branch.is_marked_busy = is_watched(branch);
    if (branch.is_marked_busy) terms_.tables.busy.enter(branch.node.position);
    if (leaves_.takes(branch)) return nullptr;
    if (const int value = survey.expand(); value != unanswered) return report(branch, value);
    branch.tried = 0;
    branch.best_value = -max_value - 1;
    if (has_many_lines_) branch.first_doubt = first_move_doubt(branch.lead, branch.node.empties);
    return &branch;
  }

  One* conclude(One& branch, int value, int move) {
    terms_.tables.of(branch.rigour).narrow(branch.node.position, value, branch.threshold, move, branch.node.empties);
    return report(branch, value);
  }

  /// Ends the branch, with a bound for its node.
  One* report(One& branch, int value) {
    value = branch.has_passed ? -value : value;
    remove(branch);
    if (branch.parent == nullptr) {
      if (agenda_.hear(branch.index, value)) again_.push_back({branch.index});
      return nullptr;
    }
    One& parent = *branch.parent;
    parent.best_value = -value > parent.best_value ? -value : parent.best_value;
    parent.awaited ^= only(branch.turn);
    if (parent.best_value > parent.threshold || (parent.awaited == 0 && parent.untried.is_empty()))
      return conclude(parent, parent.best_value, branch.index);
    if (parent.awaited == 0) return &parent;
    pass_doubt_down(parent);
    return Offers<Kernel>::is_within(parent, slight_doubt) ? &parent : nullptr;
  }

  /// After an earlier move has failed, here or above.
  void pass_doubt_down(One& branch) {
    offers_.update(branch);
    for (std::uint64_t turns = branch.awaited; turns != 0; turns &= turns - 1) {
      One& child = *branch.children[lowest(turns)];
      const int doubt = branch.doubt_of(lowest(turns));
      const bool is_felt = doubt / doubt_step != child.doubt / doubt_step && child.awaited != 0;
      child.doubt = doubt;
      if (is_felt) pass_doubt_down(child);
    }
  }

  One& add(One* parent, int index, int threshold, Rigour rigour) {
    if (unused_.empty()) unused_.push_back(&branches_.emplace_back());
    One& branch = *unused_.back();
    unused_.pop_back();
    branch.parent = parent;
    branch.index = index;
    branch.threshold = threshold;
    branch.rigour = rigour;
    branch.awaited = 0;
    return branch;
  }

  /// With all that still works for it. Its members can be read until the next is added.
  void remove(One& branch) {
    unused_.push_back(&branch);
    if (!has_many_lines_) return;
    for (; branch.awaited != 0; branch.awaited &= branch.awaited - 1) remove(*branch.children[lowest(branch.awaited)]);
    offers_.withdraw(branch);
    leaves_.drop(branch);
    unmark(branch);
    if (branch.is_put_off) std::erase(put_offs_, &branch);
    branch.is_put_off = false;
  }

  void unmark(One& branch) {
    if (branch.is_marked_busy) terms_.tables.busy.leave(branch.node.position);
    branch.is_marked_busy = false;
  }

  Workspace& workspace_;
  Agenda& agenda_;
  const Terms& terms_;
  wide::Leaves<Kernel> leaves_;
  /// Otherwise one line is followed at a time, and never waits.
  const bool has_many_lines_;

  std::deque<One> branches_;
  std::vector<One*> unused_;
  Offers<Kernel> offers_;
  std::deque<One*> put_offs_;
  /// How many inquiries have had a search.
  int started_ = 0;
  std::vector<Again> again_;
};

template <class Kernel>
constexpr Path path_of{Search<Kernel>::answer, Search<Kernel>::estimate};

}  // namespace flipbook::endgame
