#pragma once

#include <deque>
#include <functional>
#include <span>

#include "core/names/names.h"

namespace flipbook {

/// Finds the names that are alike among many, in time that grows in step with their number.
class NameRegister {
 public:
  struct Match {
    std::uint32_t index;
    Likeness likeness;
  };

  using IsWanted = std::function<bool(std::uint32_t)>;

  /// A clue that more names share tells nothing.
  static constexpr std::size_t most_sharing = 256;

  /// The names must outlive it. It finds likenesses from `least` up; below `slip` that takes more time and memory.
  NameRegister(std::span<const std::string_view> names, Likeness least, std::size_t cut_length = cut_player_length);

  /// The likest first. `is_wanted` spares comparing the others.
  std::vector<Match> alike(std::string_view name, const IsWanted& is_wanted = {}) const;
  /// The same for one of its own names, which is quicker.
  std::vector<Match> others_like(std::uint32_t index, const IsWanted& is_wanted) const;

 private:
  /// With the index of a name that has it.
  using Clue = std::pair<std::uint32_t, std::uint32_t>;

  /// The part has the clues with the next `slots` values of the high bits.
  void add_sorted(const std::deque<Clue>& part, std::size_t slots);

  std::span<const std::string_view> names_;
  std::vector<NameSketch> sketches_;
  Likeness least_;
  std::size_t cut_length_;
  /// By name: whether another has any of its clues.
  std::vector<bool> shares_clue_;
  /// Sorted. As it grows, it takes over the memory of the unsorted ones.
  std::deque<Clue> clues_;
  /// Where the clues with each value of the high bits start.
  std::vector<std::uint32_t> starts_{0};
  int shift_ = 31;
};

}  // namespace flipbook
