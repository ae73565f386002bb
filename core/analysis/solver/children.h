#pragma once

#include <array>
#include <cstring>

#include "core/analysis/solver/stability.h"

namespace flipbook::endgame {

/// The positions after each legal move, made several at a time, and the order in which to try them.
/// With `counts_stable`, it also finds the discs that each move secures.
template <class Kernel, bool counts_stable = false>
class Children {
 public:
  /// The first order is fastest first: the fewer replies a move leaves, the sooner it is tried. Corners, squares with
  /// no empty neighbour and the `odd` quadrants count for a part of a reply.
  ///
  /// It stops as soon as a move secures a value above `enough`, and then only `size` and `secured_value` mean anything.
  [[gnu::always_inline]] Children(Position position, Bitboard moves, Bitboard odd, int enough = max_value)
      : size_(count(moves)) {
    const Bits mover = Bits{} + position.mover;
    const Bits other = Bits{} + position.other;
    int first = 0;
    do {
      const Bits index = Kernel::take(moves);
      const Bits flipped = MoveGenerator<Kernel>::flips(mover, other, index);
      const Bits next_mover = other ^ flipped;
      const Bits next_other = mover | flipped | (Bits{} + 1) << index;
      const Bits child = Kernel::lane_numbers() + first;
      const Bits missing = (size_ - 1 - child) >> 32;
      Bits cost{};
      if constexpr (counts_stable) {
        const Bits stable = Kernel::counts(stable_among(next_other, ~(next_mover | next_other)));
        const int secured = max_value - 2 * static_cast<int>(Kernel::least((64 - stable) | missing));
        if (secured > enough) {
          secured_ = secured;
          size_ = moves == 0 ? size_ : first + Kernel::width;
          return;
        }
        put(stable_, first, stable);
        cost = (64 - stable) * shallow_unstable;
      }
      const Bits replies = MoveGenerator<Kernel>::legal_moves(next_mover, next_other);
      const auto among = [index](Bitboard squares) { return (Bits{} + squares) >> index & 1; };
      cost += Kernel::counts(replies) * shallow_reply +
              Kernel::counts(replies & corner_squares) * shallow_corner_reply +
              among(~lonely(empty_in(position))) * shallow_not_lonely + among(~odd) * shallow_even +
              among(~corner_squares) * shallow_not_corner + among(x_squares) * shallow_x_square;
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
  /// How many discs of the side that moved are stable.
  int stable(int child) const requires counts_stable { return static_cast<int>(stable_[child]); }
  /// A lower bound on the value: above `enough` if some move secures that much.
  int secured_value() const requires counts_stable { return secured_; }

  /// In the first order.
  int cost(int child) const { return static_cast<int>(keys_[child] >> child_bits); }
  int least_cost() const { return static_cast<int>(least_key() >> child_bits); }
  /// Cheaper children are tried first. A cost may be negative.
  void set_cost(int child, int cost) { keys_[child] = (cost + (1 << 16)) << child_bits | child; }

  /// The cheapest child that has not been given yet.
  [[gnu::always_inline]] int next() {
    const std::uint64_t key = least_key();
    floor_ = key + 1;
    return static_cast<int>(key % (1 << child_bits));
  }

 private:
  using Bits = typename Kernel::Bits;
  using Words = std::array<std::uint64_t, most_empties>;
  static constexpr int child_bits = 5;
  static constexpr std::uint64_t key_mask = 0xffffffff;

  static void put(Words& words, int first, Bits bits) { std::memcpy(&words[first], &bits, sizeof bits); }
  [[gnu::always_inline]] std::uint64_t least_key() const {
    // Keys differ, and those already given wrap around to become the largest.
    Bits least = (keys_at(0) - floor_) & key_mask;
    for (int first = Kernel::width; first < size_; first += Kernel::width) {
      least = Kernel::lesser(least, (keys_at(first) - floor_) & key_mask);
    }
    return Kernel::least(least) + floor_;
  }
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
  Words stable_;
  std::uint64_t floor_ = 0;
  int size_;
  int secured_ = -max_value;
};

}  // namespace flipbook::endgame
