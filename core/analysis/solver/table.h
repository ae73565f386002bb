#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/analysis/solver/bits.h"

namespace flipbook::endgame {

/// Zeroed memory, aligned to a cache line, whose pages the system supplies when they are first touched.
class LazyMemory {
 public:
  explicit LazyMemory(std::size_t bytes);
  LazyMemory(const LazyMemory&) = delete;
  LazyMemory& operator=(const LazyMemory&) = delete;
  ~LazyMemory();

  void* data() const { return data_; }

 private:
  void* data_;
  std::size_t bytes_;
};

/// What a search found out about a position.
struct Finding {
  static constexpr std::uint8_t no_move = 64;

  std::int8_t lower;
  std::int8_t upper;
  std::uint8_t move;
  std::uint8_t depth;
};

/// Which of `slots` places, fewer than 2³², a position takes.
[[gnu::always_inline]] inline std::size_t slot_of(Position position, std::size_t slots) {
  const std::uint64_t mixed =
      position.mover * 0x9e3779b97f4a7c15 + __builtin_bswap64(position.other * 0xd6e8feb86659fd93);
  return (mixed * 0xca5a826395121157 >> 32) * slots >> 32;
}

/// The latest bound for each of a few positions: quicker than `Table`, for searches that are soon over.
class Cache {
 public:
  struct Entry {
    Bitboard mover;
    Bitboard other;
    std::int8_t bound;
    bool is_lower;

    [[gnu::always_inline]] bool settles(Position position, int threshold) const {
      return ((mover ^ position.mover) | (other ^ position.other) | ((bound > threshold) != is_lower)) == 0;
    }
    [[gnu::always_inline]] void set(Position position, int value, int threshold) {
      *this = {position.mover, position.other, static_cast<std::int8_t>(value), value > threshold};
    }
  };

  explicit Cache(std::size_t bytes);

  [[gnu::always_inline]] Entry* prefetched(Position position) const {
    Entry* entry = entries_ + slot_of(position, size_);
    __builtin_prefetch(entry);
    return entry;
  }

 private:
  std::size_t size_;
  LazyMemory memory_;
  Entry* entries_;
};

/// A transposition table that holds whole positions, so that two can never be confused.
class Table {
 public:
  explicit Table(std::size_t bytes);

  /// Makes all that is stored the first to be replaced. It stays true, and can still be found.
  void age() { ++generation_; }

  [[gnu::always_inline]] void prefetch(Position position) const { __builtin_prefetch(&bucket_of(position)); }

  [[gnu::always_inline]] const Finding* find(Position position) const {
    const Bucket& bucket = bucket_of(position);
    const unsigned ways = bucket.holding(position);
    return ways != 0 ? &bucket.findings[lowest(ways)] : nullptr;
  }

  /// Takes the place of the same position, or else of the oldest and shallowest in its bucket.
  [[gnu::always_inline]] void store(Position position, Finding finding) {
    Bucket& bucket = bucket_of(position);
    const unsigned ways = bucket.holding(position);
    int least = ways != 0 ? lowest(ways) : 1 << 16;
    for (int way = 0; way < Bucket::ways; ++way) {
      const int worth = 1 + bucket.findings[way].depth + (bucket.generations[way] == generation_ ? 64 : 0);
      least = (worth << 2 | way) < least ? worth << 2 | way : least;
    }
    bucket.positions[least & 3] = position;
    bucket.findings[least & 3] = finding;
    bucket.generations[least & 3] = generation_;
  }

 private:
  struct alignas(64) Bucket {
    static constexpr int ways = 3;

    std::array<Position, ways> positions;
    std::array<Finding, ways> findings;
    std::array<std::uint8_t, ways> generations;

    /// One bit for each way.
    [[gnu::always_inline]] unsigned holding(Position position) const {
      unsigned found = 0;
      for (int way = 0; way < ways; ++way) {
        const Bitboard differing = (positions[way].mover ^ position.mover) | (positions[way].other ^ position.other);
        found |= static_cast<unsigned>(differing == 0) << way;
      }
      return found;
    }
  };

  [[gnu::always_inline]] Bucket& bucket_of(Position position) const { return buckets_[slot_of(position, size_)]; }

  std::size_t size_;
  LazyMemory memory_;
  Bucket* buckets_;
  std::uint8_t generation_ = 1;
};

}  // namespace flipbook::endgame
