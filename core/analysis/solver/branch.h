#pragma once

// The part of the tree that a search is at work on.

#include <vector>

#include "core/analysis/solver/lookahead.h"

namespace flipbook::endgame {

/// The moves that are still to be tried, each with its cost.
template <class Kernel>
class MoveOrder {
 public:
  template <class Children>
  [[gnu::always_inline]] void set(const Children& children) {
    for (std::uint32_t& key : keys_) key = ~std::uint32_t{0};
    size_ = children.size();
    current_ = ~std::uint32_t{0};
    for (int child = 0; child < size_; ++child) {
      const std::uint32_t key = keys_[child] = children.cost(child) << index_bits | children.index(child);
      current_ = key < current_ ? key : current_;
    }
    has_begun_ = false;
  }
  bool is_empty() const { return size_ == 0; }

  /// The index of the cheapest.
  [[gnu::always_inline]] int take() {
    if (has_begun_) {
      // Those already taken wrap around to become the largest.
      const std::uint32_t floor = current_ + 1;
      std::uint32_t least = ~std::uint32_t{0};
      for (const std::uint32_t key : keys_) least = key - floor < least ? key - floor : least;
      current_ = floor + least;
    }
    has_begun_ = true;
    --size_;
    return static_cast<int>(current_ % (1 << index_bits));
  }

 private:
  static constexpr int index_bits = 6;

  /// The key of the move that was taken last, or else of the first. That is found as the keys are written, since a
  /// vector of them cannot be read so soon without a wait.
  std::uint32_t current_;
  bool has_begun_;
  int size_;
  std::array<std::uint32_t, most_empties> keys_;
};

/// How the side to move stands by the evaluation.
enum class Outlook : std::uint8_t { hopeless, doubtful, hopeful };

/// The question of whether one position's value is above a threshold, until it is answered.
template <class Kernel>
struct Branch {
  static constexpr int none = -1;

  /// Of trying the move that has this place in the order, before all those ahead of it have failed. A *doubt* is the
  /// chance, in thousandths, that work will prove to be a waste because an earlier move holds.
  int doubt_of(int turn) const {
    const std::uint64_t ahead = awaited & (only(turn) - 1);
    const int later = first_doubt < most_later_doubt ? first_doubt : most_later_doubt;
    return doubt + static_cast<int>(ahead & 1) * first_doubt +
           static_cast<int>(ahead >> 1 & 1) * later / second_move_rarity +
           count(ahead >> 2) * later / later_move_rarity;
  }

  Node node;

  /// None for the first position of an inquiry.
  Branch* parent;
  /// Of the move that led here, or of the inquiry.
  int index;
  /// That move's place in the order.
  int turn;
  int threshold;
  /// How far the evaluation is above the threshold.
  int lead;
  int best_value;
  int tried;
  /// A bit for each turn whose child has not ended.
  std::uint64_t awaited;
  /// Its own, and what waiting for its first move adds for the others.
  int doubt;
  int first_doubt;
  /// Where it is among the offers.
  int grade = none;
  int place;
  /// The number of its search, if it waits for a `WideSearch`.
  int search = none;
  Rigour rigour;
  Outlook outlook;
  /// The node is the position after a pass.
  bool has_passed;
  bool is_marked_busy = false;
  bool is_put_off = false;

  MoveOrder<Kernel> untried;
  /// By their turns.
  std::array<Branch*, most_empties> children;
};

/// The branches that have a move which could be tried beside their others, graded by its doubt.
template <class Kernel>
class Offers {
 public:
  using One = Branch<Kernel>;

  static bool is_within(const One& branch, int doubt) {
    return branch.grade != One::none && branch.grade <= doubt / doubt_step;
  }

  /// After its doubt or its moves have changed.
  void update(One& branch) {
    const int grade = branch.untried.is_empty() ? grades : branch.doubt_of(branch.tried) / doubt_step;
    if (grade == branch.grade) return;
    withdraw(branch);
    if (grade >= grades) return;
    branch.grade = grade;
    branch.place = static_cast<int>(offers_[grade].size());
    offers_[grade].push_back(&branch);
    filled_ |= only(grade);
  }

  void withdraw(One& branch) {
    if (branch.grade == One::none) return;
    std::vector<One*>& offers = offers_[branch.grade];
    offers.back()->place = branch.place;
    offers[branch.place] = offers.back();
    offers.pop_back();
    if (offers.empty()) filled_ ^= only(branch.grade);
    branch.grade = One::none;
  }

  /// The least doubtful, if it is within `doubt`.
  One* best(int doubt) const {
    return filled_ != 0 && lowest(filled_) <= doubt / doubt_step ? offers_[lowest(filled_)].front() : nullptr;
  }

 private:
  static constexpr int grades = 64;

  std::array<std::vector<One*>, grades> offers_;
  /// One bit for each grade that has offers.
  std::uint64_t filled_ = 0;
};

}  // namespace flipbook::endgame
