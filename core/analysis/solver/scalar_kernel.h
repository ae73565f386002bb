#pragma once

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/stability.h"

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

  /// Some of the opponent's discs that can never be flipped.
  static Bitboard stable_discs(Position position) {
    const Bitboard empty = empty_in(position);
    const std::array<Bitboard, 4> safe{safe_along<0>(empty), safe_along<1>(empty), safe_along<2>(empty),
                                       safe_along<3>(empty)};
    for (Bitboard stable = 0;;) {
      Bitboard grown = position.other;
      for (int line = 0; line < 4; ++line)
        grown &= safe[line] | stable << line_steps[line] | stable >> line_steps[line];
      if (grown == stable) return stable;
      stable = grown;
    }
  }

 private:
  template <int line>
  static Bitboard safe_along(Bitboard empty) {
    return safe_squares<Bitboard>(empty, line_steps[line], line_starts[line], line_ends[line]);
  }
};

}  // namespace flipbook::endgame
