#pragma once

#include <memory>

#include "core/analysis/solver/branch.h"
#include "core/analysis/solver/wide_search.h"

namespace flipbook::endgame::wide {

/// The branches that wait for a wide search. On a path that has none, no branch ever waits.
template <class Kernel, bool = Kernel::can_search_widely>
class Leaves {
 public:
  Leaves(Workspace& /*workspace*/, bool /*is_wanted*/) {}

  static bool is_in_use() { return false; }
  static bool has_room() { return true; }
  static int waiting() { return 0; }
  static bool takes(Branch<Kernel>& /*branch*/) { return false; }
  static void drop(Branch<Kernel>& /*branch*/) {}
  template <class Hear>
  static void advance(Hear /*hear*/) {}
};

template <class Kernel>
class Leaves<Kernel, true> {
 public:
  Leaves(Workspace& workspace, bool is_wanted) : pool_(is_wanted ? std::make_unique<Pool>(workspace) : nullptr) {}

  bool is_in_use() const { return pool_ != nullptr; }
  bool has_room() const { return waiting_ < most_searches; }
  int waiting() const { return waiting_; }

  /// There must be room.
  bool takes(Branch<Kernel>& branch) {
    if (!is_in_use() || !suits(branch.lead, branch.node.empties)) return false;
    branch.search = pool_->numbers[waiting_++];
    pool_->leaves[branch.search] = &branch;
    pool_->search.start(branch.search, branch.node.position, branch.node.moves, branch.threshold,
                        branch.outlook == Outlook::hopeful);
    return true;
  }

  /// If the branch is waiting, nothing more is heard of it.
  void drop(Branch<Kernel>& branch) {
    if (branch.search == Branch<Kernel>::none) return;
    pool_->search.cut_short(branch.search);
    release(branch.search);
  }

  /// Calls `hear` with each branch that is decided, and whether its value is above the threshold.
  template <class Hear>
  void advance(Hear hear) {
    pool_->search.advance([&](int search, bool is_above) {
      pool_->numbers[--waiting_] = search;
      if (pool_->leaves[search] != nullptr) hear(release(search), is_above);
    });
  }

 private:
  struct Pool {
    explicit Pool(Workspace& workspace) : search(workspace.wide_cache, workspace.nodes) {
      for (int number = 0; number < most_searches; ++number) numbers[number] = number;
    }

    WideSearch<Kernel> search;
    std::array<Branch<Kernel>*, most_searches> leaves{};
    /// Those of the searches that are not in use, from `waiting_` on.
    std::array<int, most_searches> numbers{};
  };

  Branch<Kernel>& release(int search) {
    Branch<Kernel>& branch = *pool_->leaves[search];
    pool_->leaves[search] = nullptr;
    branch.search = Branch<Kernel>::none;
    return branch;
  }

  std::unique_ptr<Pool> pool_;
  int waiting_ = 0;
};

}  // namespace flipbook::endgame::wide
