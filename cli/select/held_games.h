#pragma once

// Written games that cannot go out yet. Their bytes wait in a scratch file, so that memory holds only what orders them.

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/record/arena.h"
#include "formats/io/spool.h"
#include "formats/records/aspect.h"

namespace flipbook::cli {

struct WrittenGame {
  std::string_view bytes;
  std::string_view sort_key;
  /// The value that `--split-by` looks at.
  std::string_view part;
  Aspects lost;
};

/// Samples games, sorts them, or both.
class Reordering {
 public:
  /// Without `sample_size`, every game is kept.
  Reordering(std::optional<std::uint64_t> sample_size, std::uint64_t seed) : sample_size_(sample_size), seed_(seed) {}

  void add(const WrittenGame& game);
  /// By their sort keys; equal ones stay in the input's order.
  void release(const std::function<void(const WrittenGame&)>& take);

 private:
  struct Held {
    std::uint64_t priority;
    std::uint64_t offset;
    const char* sort_key;
    std::uint32_t sort_key_bytes;
    std::uint32_t part_bytes;
    std::uint32_t game_bytes;
    Aspects lost;
  };

  std::optional<std::uint64_t> sample_size_;
  std::uint64_t seed_;
  std::uint64_t seen_ = 0;
  /// When sampling, a heap with the highest priority on top.
  std::deque<Held> held_;
  Arena sort_keys_;
  Spool spool_;
};

/// Gathers games by their part.
class Splitting {
 public:
  void add(const WrittenGame& game);
  /// The parts, in order.
  std::vector<std::string> parts() const;
  /// Hands over a part's games, some whole ones at a time.
  void release(const std::string& part, const std::function<void(std::string_view)>& take) const;

 private:
  struct Part {
    /// Offsets and sizes in the spool, and then the latest games.
    std::vector<std::pair<std::uint64_t, std::size_t>> stretches;
    std::string latest;
  };

  std::map<std::string, Part, std::less<>> parts_;
  std::size_t bytes_in_memory_ = 0;
  Spool spool_;
};

}  // namespace flipbook::cli
