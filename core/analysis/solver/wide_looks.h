#pragma once

#include <array>

#include "core/analysis/solver/bits.h"

namespace flipbook::endgame::wide {

/// How badly each square looks as a move, for all squares at once: the opposing discs around it, twice the empty
/// squares around it, and the empty squares of its quadrant. A *plane* holds one bit of each square's number.
template <class Kernel>
class Looks {
 public:
  using Bits = typename Kernel::Bits;

  [[gnu::always_inline]] Looks(Bits opposing, Bits empty) {
    const Sum discs = in_row(opposing);
    const Sum gaps = in_row(empty);
    const Sum ones = in_column(discs.low);
    const Sum twos = in_column(discs.high ^ gaps.low);
    const Sum fours = in_column(gaps.high | (discs.high & gaps.low));
    const Bits in_quadrant = quadrant_counts(empty);
    const Sum first = sum(ones.low, whole_quadrants(in_quadrant));
    const Sum more_twos = sum(twos.low, ones.high, whole_quadrants(in_quadrant >> 1));
    const Sum second = sum(more_twos.low, first.high);
    const Sum more_fours = sum(fours.low, twos.high, whole_quadrants(in_quadrant >> 2));
    const Sum third = sum(more_fours.low, more_twos.high, second.high);
    const Sum fourth = sum(fours.high, more_fours.high, third.high);
    clear_planes_ = {~fourth.high, ~fourth.low, ~third.low, ~second.low, ~first.low};
  }

  /// The index of the move that looks best.
  [[gnu::always_inline]] Bits best_of(Bits moves) const {
    for (const Bits plane : clear_planes_) moves = Kernel::preferring(moves, plane);
    return Kernel::highest_index(moves);
  }

 private:
  struct Sum {
    Bits low;
    Bits high;
  };

  [[gnu::always_inline]] static Sum sum(Bits one, Bits two) { return {one ^ two, one & two}; }
  [[gnu::always_inline]] static Sum sum(Bits one, Bits two, Bits three) {
    return {one ^ two ^ three, Kernel::majority(one, two, three)};
  }
  [[gnu::always_inline]] static Sum in_row(Bits plane) {
    return sum(plane << 1 & ~column_a, plane, (plane & ~column_a) >> 1);
  }
  [[gnu::always_inline]] static Sum in_column(Bits plane) { return sum(plane << 8, plane, plane >> 8); }

  /// Each count starts at its quadrant's first square.
  [[gnu::always_inline]] static Bits quadrant_counts(Bits squares) {
    squares -= squares >> 1 & 0x5555555555555555;
    squares = (squares & 0x3333333333333333) + (squares >> 2 & 0x3333333333333333);
    squares += squares >> 8;
    return squares + (squares >> 16);
  }

  /// The squares whose bit is not set, in the highest plane first.
  std::array<Bits, 5> clear_planes_;
};

}  // namespace flipbook::endgame::wide
