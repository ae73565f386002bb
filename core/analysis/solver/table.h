#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/solver.h"

namespace flipbook::endgame {

/// Zeroed memory, aligned to a cache line, from `calloc`, which as a rule touches no page of a large block.
class LazyMemory {
 public:
  LazyMemory(std::size_t bytes, MemoryAdvice advise);
  LazyMemory(const LazyMemory&) = delete;
  LazyMemory& operator=(const LazyMemory&) = delete;
  ~LazyMemory();

  void* data() const { return data_; }

 private:
  void* allocation_;
  void* data_;
};

/// What a search found out about a position.
struct Finding {
  static constexpr std::uint8_t no_move = 64;

  std::int8_t lower;
  std::int8_t upper;
  std::uint8_t move;
  std::uint8_t depth;

  [[gnu::always_inline]] static Finding nothing() { return {-max_value, max_value, no_move, 0}; }
  [[gnu::always_inline]] bool settles(int threshold) const { return lower > threshold || upper < threshold; }
  [[gnu::always_inline]] int bound_for(int threshold) const { return lower > threshold ? lower : upper; }
};

/// Of two positions with the same `other`, no two have the same.
[[gnu::always_inline]] inline std::uint64_t hash_of(Position position) {
  return (position.mover * 0x9e3779b97f4a7c15 + __builtin_bswap64(position.other * 0xd6e8feb86659fd93)) *
         0xca5a826395121157;
}

/// Which of `slots` places, fewer than 2³², a position takes.
[[gnu::always_inline]] inline std::size_t slot_of(Position position, std::size_t slots) {
  return (hash_of(position) >> 32) * slots >> 32;
}

/// The latest bound for each of a few positions: quicker than `Table`, for searches that are soon over.
class Cache {
  /// The top byte of the hash follows from the entry's place, so the rest and `other` are the whole position.
  struct Entry {
    Bitboard other;
    std::uint64_t hash_and_bound;
  };

 public:
  /// A position's place.
  class Slot {
   public:
    Slot() = default;
    [[gnu::always_inline]] Slot(Entry* entry, Bitboard other, std::uint64_t hash)
        : entry_(entry), key_{other, hash << bound_bits} {}

    [[gnu::always_inline]] bool settles(int threshold) const {
      const std::uint64_t differing =
          (entry_->other ^ key_.other) | (entry_->hash_and_bound ^ key_.hash_and_bound) >> bound_bits;
      return (differing | static_cast<std::uint64_t>((bound() > threshold) != is_lower())) == 0;
    }
    [[gnu::always_inline]] bool is_lower() const { return (entry_->hash_and_bound & 1) != 0; }
    /// Values are even, so the lowest bit is free to say which kind of bound it is.
    [[gnu::always_inline]] int bound() const { return static_cast<std::int8_t>(entry_->hash_and_bound & 0xfe); }

    [[gnu::always_inline]] void set(int value, int threshold) const {
      *entry_ = {key_.other, key_.hash_and_bound | static_cast<std::uint8_t>(value + (value > threshold))};
    }

   private:
    Entry* entry_;
    Entry key_;
  };

  explicit Cache(std::size_t bytes);

  [[gnu::always_inline]] Slot prefetched(Position position) const {
    const std::uint64_t hash = hash_of(position);
    Entry* entry = entries_ + (hash >> shift_);
    __builtin_prefetch(entry);
    return {entry, position.other, hash};
  }

 private:
  static constexpr int bound_bits = 8;

  /// What is left of a hash after this shift is its place.
  int shift_;
  LazyMemory memory_;
  Entry* entries_;
};

/// A transposition table that holds whole positions, so that two can never be confused.
class Table {
 public:
  Table(std::size_t bytes, MemoryAdvice advise);

  /// Makes all that is stored the first to be replaced. It stays true, and can still be found.
  void age() { ++generation_; }
  /// While this is on, several threads may use the table.
  void set_shared(bool is_shared) { is_shared_ = is_shared; }

  [[gnu::always_inline]] void prefetch(Position position) const { __builtin_prefetch(&bucket_of(position)); }

  /// The widest bounds and no move, if the position is not there.
  [[gnu::always_inline]] Finding find(Position position) const {
    Bucket& bucket = bucket_of(position);
    const Lock lock(bucket, is_shared_);
    const unsigned ways = bucket.holding(position);
    return ways != 0 ? bucket.findings[lowest(ways)] : Finding::nothing();
  }

  /// Adds a search's result: a lower bound, with the move that gave it, or an upper bound.
  [[gnu::always_inline]] void narrow(Position position, int value, int threshold, int move, int depth) {
    Bucket& bucket = bucket_of(position);
    const Lock lock(bucket, is_shared_);
    Finding& known = place_for(bucket, position, depth);
    (value > threshold ? known.lower : known.upper) = static_cast<std::int8_t>(value);
    if (value > threshold && move != Finding::no_move) known.move = static_cast<std::uint8_t>(move);
  }

  [[gnu::always_inline]] void keep_move(Position position, int move, int depth) {
    Bucket& bucket = bucket_of(position);
    const Lock lock(bucket, is_shared_);
    place_for(bucket, position, depth).move = static_cast<std::uint8_t>(move);
  }

 private:
  struct alignas(64) Bucket {
    static constexpr int ways = 3;

    std::array<Position, ways> positions;
    std::array<Finding, ways> findings;
    std::array<std::uint8_t, ways> generations;
    bool is_locked;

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

  /// Held for a few instructions, so a thread that finds it taken just tries again.
  class Lock {
   public:
    [[gnu::always_inline]] Lock(Bucket& bucket, bool is_needed) : flag_(is_needed ? &bucket.is_locked : nullptr) {
      while (is_needed && __atomic_test_and_set(flag_, __ATOMIC_ACQUIRE)) {
      }
    }
    Lock(const Lock&) = delete;
    [[gnu::always_inline]] ~Lock() {
      if (flag_ != nullptr) __atomic_clear(flag_, __ATOMIC_RELEASE);
    }

   private:
    bool* flag_;
  };

  /// The position's own, or else that of the oldest and shallowest in the bucket.
  [[gnu::always_inline]] Finding& place_for(Bucket& bucket, Position position, int depth) const {
    const unsigned ways = bucket.holding(position);
    int least = ways != 0 ? lowest(ways) : 1 << 16;
    for (int way = 0; way < Bucket::ways; ++way) {
      const int worth = 1 + bucket.findings[way].depth + (bucket.generations[way] == generation_ ? 64 : 0);
      least = (worth << 2 | way) < least ? worth << 2 | way : least;
    }
    Finding& finding = bucket.findings[least & 3];
    if (ways == 0) finding = Finding::nothing();
    finding.depth = static_cast<std::uint8_t>(depth);
    bucket.positions[least & 3] = position;
    bucket.generations[least & 3] = generation_;
    return finding;
  }

  [[gnu::always_inline]] Bucket& bucket_of(Position position) const { return buckets_[slot_of(position, size_)]; }

  std::size_t size_;
  LazyMemory memory_;
  Bucket* buckets_;
  std::uint8_t generation_ = 1;
  bool is_shared_ = false;
};

/// The positions that are being searched. It is only advice: a mistake costs time, and never changes a value.
class BusyList {
 public:
  [[gnu::always_inline]] bool has(Position position) const {
    return marks_[slot_of(position, size)].load(std::memory_order_relaxed) == mark_of(position);
  }
  [[gnu::always_inline]] void enter(Position position) {
    marks_[slot_of(position, size)].store(mark_of(position), std::memory_order_relaxed);
  }
  [[gnu::always_inline]] void leave(Position position) {
    marks_[slot_of(position, size)].store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr std::size_t size = 8192;

  [[gnu::always_inline]] static std::uint32_t mark_of(Position position) {
    return static_cast<std::uint32_t>(slot_of(position, 0xffffffff)) + 1;
  }

  std::array<std::atomic<std::uint32_t>, size> marks_{};
};

}  // namespace flipbook::endgame
