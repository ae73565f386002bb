#pragma once

// The 8×8 move generator, written once for one board and for a vector of boards.
//
// `Lanes` supplies the type `Bits` (a 64-bit word, or a vector of them) and the operations that differ between
// instruction sets: `mirror` exchanges top and bottom, `below` gives the bits under a single bit (none under none), and
// `all_if` gives every bit of a word that is not zero. `Avx512Lanes` finds the ends of rays itself, and needs none.

#include <cstdint>

namespace flipbook {

template <class Lanes>
class MoveGenerator {
 public:
  using Bits = typename Lanes::Bits;

  /// The discs that `mover` flips by playing on bit `index`, which is taken to be empty.
  [[gnu::always_inline]] static Bits flips(Bits mover, Bits other, Bits index) {
    const Bits inner = other & inner_columns;
    if constexpr (requires { Lanes::up_to(mover, mover); }) {
      const Bits straight = both_ways<8>(both_ways<1>(Bits{}, mover, inner, index), mover, other, index);
      return (straight | both_ways<9>(both_ways<7>(Bits{}, mover, inner, index), mover, inner, index)) & other;
    } else {
      // Subtraction finds a run's end only towards the high bits, so the northward rays are taken on the mirrored
      // board.
      const Bits west_run = run<-1>((Bits{} + 1) << index, inner);
      return along<1>(mover, inner, index) | southward(mover, other, index) |
             (west_run & Lanes::all_if((west_run >> 1) & mover)) |
             Lanes::mirror(southward(Lanes::mirror(mover), Lanes::mirror(other), index ^ 56));
    }
  }

  /// The discs that one side or the other would flip on the last empty square. Either side's `discs` will do.
  [[gnu::always_inline]] static Bits last_flips(Bits discs, Bits index) {
    constexpr std::uint64_t inner_rows = 0x00ffffffffffff00;
    constexpr std::uint64_t inner = inner_columns & inner_rows;
    return one_coloured<8>(one_coloured<1>(Bits{}, discs, inner_columns, index), discs, inner_rows, index) |
           one_coloured<9>(one_coloured<7>(Bits{}, discs, inner, index), discs, inner, index);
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

  /// Adds the ray's run of `discs` and the square after it, if that is one of `ends`.
  template <int step>
  [[gnu::always_inline]] static Bits with_run(Bits found, Bits ends, Bits discs, Bits index) {
    constexpr std::uint64_t from_corner = ray_from(step > 0 ? 0 : 63, step);
    const Bits ray = step > 0 ? (Bits{} + from_corner) << index : (Bits{} + from_corner) >> (index ^ 63);
    return Lanes::with_ended(found, step > 0 ? Lanes::up_to(ray & ~discs, ray) : Lanes::down_to(ray & ~discs, ray),
                             ends);
  }

  template <int step>
  [[gnu::always_inline]] static Bits both_ways(Bits found, Bits mover, Bits discs, Bits index) {
    return with_run<-step>(with_run<step>(found, mover, discs, index), mover, discs, index);
  }

  /// On a full board, a run ends with the disc whose next has the other colour.
  template <int step>
  [[gnu::always_inline]] static Bits one_coloured(Bits found, Bits discs, std::uint64_t inner, Bits index) {
    const Bits up = discs ^ discs >> step;
    const Bits down = up << step;
    return with_run<-step>(with_run<step>(found, up & inner, ~up & inner, index), down & inner, ~down & inner, index);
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
