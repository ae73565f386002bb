#pragma once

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

  /// A clue that more names share tells nothing.
  static constexpr std::size_t most_sharing = 256;

  /// The names must outlive it. It finds likenesses from `least` up; below `slip` that takes more time and memory.
  NameRegister(std::span<const std::string_view> names, Likeness least, std::size_t cut_length = cut_player_length);

  /// The likest first. `is_wanted` spares comparing the others.
  std::vector<Match> alike(std::string_view name, const std::function<bool(std::uint32_t)>& is_wanted = {}) const;

 private:
  std::span<const std::string_view> names_;
  std::vector<NameSketch> sketches_;
  Likeness least_;
  std::size_t cut_length_;
  /// Sorted: each clue, with the index of a name that has it.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> clues_;
  /// Where the clues with each value of the high bits start.
  std::vector<std::uint32_t> starts_;
  int shift_ = 31;
};

}  // namespace flipbook
