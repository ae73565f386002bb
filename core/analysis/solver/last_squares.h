#pragma once

#include <cstdint>

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/tuning.h"

namespace flipbook::endgame {

/// The search of the last few empty squares, where ordering moves would cost more than it saves.
/// Results are bounds, as those of `Agenda::hear` are.
template <class Kernel>
class LastSquares {
 public:
  /// `moves` are the legal ones, and `odd` the quadrants with an odd number of empty squares.
  template <int empties, bool should_win>
  [[gnu::always_inline]] static int bound(Position position, Bitboard moves, Bitboard odd, int threshold,
                                          std::uint64_t& nodes) {
    int sign = 1;
    if (moves == 0) [[unlikely]] {
      position = passed(position);
      moves = Kernel::legal_moves(position);
      if (moves == 0) return -final_value(position);
      ++nodes;
      sign = -1;
      threshold = -threshold;
    }
    int best = -max_value;
    do {
      const int index = lowest(empties > 3 ? by_squares(moves, odd, empty_in(position)) : preferring(moves, odd));
      moves ^= only(index);
      const Position next = played(position, index, Kernel::flips(position, index));
      ++nodes;
      if constexpr (should_win && empties >= secured_from) {
        const Bitboard stable = Kernel::template stable_near_end<empties - 1>(next.other, empty_in(next));
        if (const int least = 2 * count(stable) - max_value; least > threshold) return sign * least;
      }
      int value = 0;
      if constexpr (empties == 3) {
        value = -two(next, -threshold, nodes);
      } else {
        value = -bound<empties - 1, !should_win>(next, Kernel::legal_moves(next), odd ^ quadrant_of(index), -threshold,
                                                 nodes);
      }
      if (value > threshold) return sign * value;
      best = value > best ? value : best;
    } while (moves != 0);
    return sign * best;
  }

 private:
  static constexpr int cannot_move = -max_value - 2;

  [[gnu::always_inline]] static int two(Position position, int threshold, std::uint64_t& nodes) {
    if (const int value = two_without_passing(position, threshold, nodes); value != cannot_move) return value;
    const int value = two_without_passing(passed(position), -threshold, nodes);
    if (value == cannot_move) return final_value(position);
    ++nodes;
    return -value;
  }

  [[gnu::always_inline]] static int two_without_passing(Position position, int threshold, std::uint64_t& nodes) {
    const Bitboard empty = empty_in(position);
    const int first = lowest(empty);
    const int second = lowest(empty & (empty - 1));
    const Bitboard first_flips = Kernel::flips(position, first);
    const Bitboard second_flips = Kernel::flips(position, second);
    int best = cannot_move;
    if (first_flips != 0) {
      best = -one(position.other ^ first_flips, second, nodes);
      if (best > threshold) return best;
    }
    if (second_flips == 0) return best;
    const int value = -one(position.other ^ second_flips, first, nodes);
    return value > best ? value : best;
  }

  /// The exact value, from the number of flips alone: the full board is never made.
  [[gnu::always_inline]] static int one(Bitboard own, int index, std::uint64_t& nodes) {
    ++nodes;
    const int with_square = 2 * count(own) + 2 - max_value;
    const int gained = last_flips(own, index);
    const int lost = last_flips(~own, index);
    // With no move, the square goes to the opponent if it can play there or has won. A branch here is hard to predict.
    const int after_pass = -lost - static_cast<int>((lost != 0) | (with_square <= 0));
    return with_square + 2 * (gained + (after_pass & -static_cast<int>(gained == 0)));
  }
};

}  // namespace flipbook::endgame
