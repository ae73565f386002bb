#pragma once

#include "core/analysis/solver/stability.h"

namespace flipbook::endgame {

/// What the search needs from an instruction set, here for any processor. `Bits` holds `width` boards side by side,
/// as `MoveGenerator` takes them.
struct ScalarKernel : ScalarLanes {
  static constexpr int width = 1;
  /// With fewer than eight lanes, a `WideSearch` is no faster than one search at a time.
  static constexpr bool can_search_widely = false;

  /// Removes the first `width` squares and gives their indices. Lanes left over hold any valid index.
  static Bits take(Bitboard& squares) {
    const int index = lowest(squares);
    squares &= squares - 1;
    return index;
  }
  static Bits lane_numbers() { return 0; }
  static Bits counts(Bits bits) { return count(bits); }
  /// For numbers below 2³².
  static Bits lesser(Bits left, Bits right) { return left < right ? left : right; }
  static std::uint64_t least(Bits numbers) { return numbers; }

  [[gnu::always_inline]] static Bitboard flips(Position position, int index) {
    return MoveGenerator<ScalarLanes>::flips(position.mover, position.other, index);
  }
  static Bitboard legal_moves(Position position) {
    return MoveGenerator<ScalarLanes>::legal_moves(position.mover, position.other);
  }

  /// Some of `discs` that can never be flipped. With so few squares left, their lines are looked up.
  template <int empties>
  [[gnu::always_inline]] static Bitboard stable_near_end(Bitboard discs, Bitboard empty) {
    std::array<Bitboard, 4> reached{};
    for (int square = 0; square < empties; ++square, empty &= empty - 1) {
      for (int line = 0; line < 4; ++line) reached[line] |= reaches[lowest(empty)].along[line];
    }
    Bitboard unstable = reached[0] | reached[1] | reached[2] | reached[3] | ~discs;
    for (int round = 0; round < stability_rounds; ++round) {
      Bitboard exposed = ~discs;
      for (int line = 0; line < 4; ++line)
        exposed |= reached[line] & (unstable << line_steps[line]) & (unstable >> line_steps[line]);
      unstable = exposed;
    }
    return ~unstable;
  }
};

}  // namespace flipbook::endgame
