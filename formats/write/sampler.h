#pragma once

#include <deque>
#include <functional>

#include "formats/records/aspect.h"
#include "formats/system/spool.h"

namespace flipbook {

/// A written game that cannot go out yet.
struct HeldGame {
  std::string_view key;
  std::string_view bytes;
  Aspects lost;
};

/// Keeps so many games, chosen at random. They wait in a scratch file.
class Sampler {
 public:
  Sampler(std::uint64_t size, std::uint64_t seed) : size_(size), seed_(seed) {}

  void add(const HeldGame& game);
  /// In the order in which they came.
  void release(const std::function<void(const HeldGame&)>& take);

 private:
  struct Held {
    std::uint64_t priority;
    std::uint64_t offset;
    std::uint32_t key_bytes;
    std::uint32_t game_bytes;
    Aspects lost;
  };

  std::uint64_t size_;
  std::uint64_t seed_;
  std::uint64_t seen_ = 0;
  /// A heap with the highest priority on top.
  std::deque<Held> held_;
  Spool spool_;
};

}  // namespace flipbook
