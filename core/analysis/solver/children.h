#pragma once

#include <array>
#include <cstring>

#include "core/analysis/solver/bits.h"

namespace flipbook::endgame {

/// The positions after each legal move, made several at a time, and the order in which to try them.
template <class Kernel>
class Children {
 public:
  /// The first order is fastest first: the fewer replies a move leaves, the sooner it is tried. Corners, squares with
  /// no empty neighbour and the `odd` quadrants count for a part of a reply.
  [[gnu::always_inline]] Children(Position position, Bitboard moves, Bitboard odd) : size_(count(moves)) {
    const Bits mover = Bits{} + position.mover;
    const Bits other = Bits{} + position.other;
    int first = 0;
    do {
      const Bits index = Kernel::take(moves);
      const Bits flipped = MoveGenerator<Kernel>::flips(mover, other, index);
      const Bits next_mover = other ^ flipped;
      const Bits next_other = mover | flipped | (Bits{} + 1) << index;
      const Bits replies = MoveGenerator<Kernel>::legal_moves(next_mover, next_other);
      const auto among = [index](Bitboard squares) { return (Bits{} + squares) >> index & 1; };
      const Bits cost = Kernel::counts(replies) * 8 + Kernel::counts(replies & corner_squares) * 6 +
                        among(~lonely(empty_in(position))) * 4 + among(~odd) * 3 + among(~corner_squares) * 2 +
                        among(x_squares) * 2;
      const Bits child = Kernel::lane_numbers() + first;
      const Bits missing = (size_ - 1 - child) >> 32;
      put(indices_, first, index);
      put(movers_, first, next_mover);
      put(others_, first, next_other);
      put(replies_, first, replies);
      put(keys_, first, cost << child_bits | child | missing);
      first += Kernel::width;
    } while (moves != 0);
  }

  int size() const { return size_; }
  int index(int child) const { return static_cast<int>(indices_[child]); }
  Position position(int child) const { return {movers_[child], others_[child]}; }
  Bitboard replies(int child) const { return replies_[child]; }

  /// Cheaper children are tried first. A cost may be negative.
  void set_cost(int child, int cost) { keys_[child] = (cost + (1 << 16)) << child_bits | child; }

  /// The cheapest child that has not been given yet.
  [[gnu::always_inline]] int next() {
    // Keys differ, and those already given wrap around to become the largest.
    Bits least = (keys_at(0) - floor_) & key_mask;
    for (int first = Kernel::width; first < size_; first += Kernel::width) {
      least = Kernel::lesser(least, (keys_at(first) - floor_) & key_mask);
    }
    const std::uint64_t key = Kernel::least(least) + floor_;
    floor_ = key + 1;
    return static_cast<int>(key % (1 << child_bits));
  }

 private:
  using Bits = typename Kernel::Bits;
  using Words = std::array<std::uint64_t, most_empties>;
  static constexpr int child_bits = 5;
  static constexpr std::uint64_t key_mask = 0xffffffff;

  static void put(Words& words, int first, Bits bits) { std::memcpy(&words[first], &bits, sizeof bits); }
  Bits keys_at(int first) const {
    Bits keys;
    std::memcpy(&keys, &keys_[first], sizeof keys);
    return keys;
  }

  alignas(Bits) Words indices_;
  Words movers_;
  Words others_;
  Words replies_;
  Words keys_;
  std::uint64_t floor_ = 0;
  int size_;
};

}  // namespace flipbook::endgame
