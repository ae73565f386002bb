#pragma once

// The 8×8 move generator, written once for one board and for a vector of boards.
//
// `Lanes` supplies the type `Bits` (a 64-bit word, or a vector of them) and the operations that differ between
// instruction sets: `mirror` exchanges top and bottom, `below` gives the bits under a single bit (none under none), and
// `all_if` gives every bit of a word that is not zero. One that has `highest`, a word's top bit, needs no `mirror`.

#include <cstdint>

namespace flipbook {

template <class Lanes>
class MoveGenerator {
 public:
  using Bits = typename Lanes::Bits;

  /// The discs that `mover` flips by playing on bit `index`, which is taken to be empty.
  [[gnu::always_inline]] static Bits flips(Bits mover, Bits other, Bits index) {
    const Bits inner = other & inner_columns;
    const Bits east_and_south = along<1>(mover, inner, index) | southward(mover, other, index);
    if constexpr (requires { Lanes::highest(mover); }) {
      const Bits from_h8 = index ^ 63;
      return east_and_south | back<1>(mover, inner, from_h8) | back<7>(mover, inner, from_h8) |
             back<8>(mover, other, from_h8) | back<9>(mover, inner, from_h8);
    } else {
      // Subtraction finds a run's end only towards the high bits, so the northward rays are taken on the mirrored
      // board.
      const Bits west_run = run<-1>((Bits{} + 1) << index, inner);
      return east_and_south | (west_run & Lanes::all_if((west_run >> 1) & mover)) |
             Lanes::mirror(southward(Lanes::mirror(mover), Lanes::mirror(other), index ^ 56));
    }
  }

  [[gnu::always_inline]] static Bits legal_moves(Bits mover, Bits other) {
    const Bits inner = other & inner_columns;
    return (beyond<1>(mover, inner) | beyond<7>(mover, inner) | beyond<8>(mover, other) | beyond<9>(mover, inner)) &
           ~(mover | other);
  }

 private:
  /// A run that may only cross these columns cannot wrap around the edge.
  static constexpr std::uint64_t inner_columns = 0x7e7e7e7e7e7e7e7e;

  template <int step>
  [[gnu::always_inline]] static Bits shift(Bits bits) {
    if constexpr (step > 0) {
      return bits << step;
    } else {
      return bits >> -step;
    }
  }

  /// The unbroken runs of `discs` that start next to `from`.
  template <int step>
  [[gnu::always_inline]] static Bits run(Bits from, Bits discs) {
    const Bits pairs = discs & shift<step>(discs);
    Bits found = discs & shift<step>(from);
    found |= discs & shift<step>(found);
    found |= pairs & shift<2 * step>(found);
    return found | (pairs & shift<2 * step>(found));
  }

  /// The squares just past each run, both ways along one line.
  template <int step>
  [[gnu::always_inline]] static Bits beyond(Bits from, Bits discs) {
    // Along a row a carry runs to the end by itself. The discs that it leaves set are no empty squares.
    const Bits ahead = step == 1 ? discs + (discs & (from << 1)) : shift<step>(run<step>(from, discs));
    return ahead | shift<-step>(run<-step>(from, discs));
  }

  /// The seven bits that follow `from` at this step.
  static constexpr std::uint64_t ray_from(int from, int step) {
    std::uint64_t bits = 0;
    for (int distance = 1; distance < 8; ++distance) bits |= std::uint64_t{1} << (from + distance * step);
    return bits;
  }

  /// The flips towards the low bits.
  template <int step>
  [[gnu::always_inline]] static Bits back(Bits mover, Bits discs, Bits from_h8) {
    constexpr std::uint64_t before_h8 = ray_from(63, -step);
    const Bits ray = (Bits{} + before_h8) >> from_h8;
    return -(Lanes::highest(ray & ~discs) & mover) & ray & discs;
  }

  /// The flips towards the high bits.
  template <int step>
  [[gnu::always_inline]] static Bits along(Bits mover, Bits discs, Bits index) {
    constexpr std::uint64_t after_a1 = ray_from(0, step);
    const Bits ray = (Bits{} + after_a1) << index;
    const Bits stops = ray & ~discs;
    return Lanes::below(stops & -stops & mover) & ray;
  }

  [[gnu::always_inline]] static Bits southward(Bits mover, Bits other, Bits index) {
    const Bits inner = other & inner_columns;
    return along<7>(mover, inner, index) | along<8>(mover, other, index) | along<9>(mover, inner, index);
  }
};

/// One board at a time, on any processor.
struct ScalarLanes {
  using Bits = std::uint64_t;
  [[gnu::always_inline]] static Bits mirror(Bits bits) { return __builtin_bswap64(bits); }
  [[gnu::always_inline]] static Bits below(Bits bit) { return bit - (bit != 0); }
  [[gnu::always_inline]] static Bits all_if(Bits bits) { return -static_cast<Bits>(bits != 0); }
};

}  // namespace flipbook
