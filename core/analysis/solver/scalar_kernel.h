#pragma once

#include "core/analysis/solver/bits.h"

namespace flipbook::endgame {

/// What the search needs from an instruction set, here for any processor. `Bits` holds `width` boards side by side,
/// as `MoveGenerator` takes them.
struct ScalarKernel : ScalarLanes {
  static constexpr int width = 1;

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
};

}  // namespace flipbook::endgame
