#pragma once

// For files compiled with AVX2 or more.

#include <immintrin.h>

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/stability.h"

namespace flipbook::endgame {

using Four [[gnu::vector_size(32)]] = std::uint64_t;

/// The operations on one board that take its four kinds of line side by side. `Kernel` supplies `ray_flips`.
template <class Kernel>
struct VectorKernel {
  [[gnu::always_inline]] static Bitboard flips(Position position, int index) {
    return joined(Kernel::ray_flips(Four{} + position.mover, Four{} + position.other, four(rays[index].up),
                                    four(rays[index].down)));
  }

  [[gnu::always_inline]] static Bitboard legal_moves(Position position) {
    const Four step = four(line_steps);
    const Four mover = Four{} + position.mover;
    const Four discs = position.other & ~Four{side_columns, 0, side_columns, side_columns};
    const Four pairs = discs & (discs << step);
    Four up = discs & (mover << step);
    Four down = discs & (mover >> step);
    up |= discs & (up << step);
    down |= discs & (down >> step);
    for (int round = 0; round < 2; ++round) {
      up |= pairs & (up << (step + step));
      down |= (pairs >> step) & (down >> (step + step));
    }
    return joined(up << step | down >> step) & empty_in(position);
  }

  template <int empties>
  [[gnu::always_inline]] static Bitboard stable_near_end(Bitboard discs, Bitboard empty) {
    Four reached{};
#pragma GCC unroll 8
    for (int square = 0; square < empties; ++square, empty &= empty - 1) reached |= four(reaches[lowest(empty)].along);
    const Four step = four(line_steps);
    const Four foreign = Four{} + ~discs;
    Four unstable = joined_in_each(reached) | foreign;
#pragma GCC unroll 8
    for (int round = 0; round < stability_rounds; ++round)
      unstable = joined_in_each(reached & (unstable << step) & (unstable >> step)) | foreign;
    return ~unstable[0];
  }

 protected:
  [[gnu::always_inline]] static Four four(const std::array<Bitboard, 4>& words) {
    return Four(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(&words)));
  }

  [[gnu::always_inline]] static Bitboard joined(Four lanes) {
    const __m128i two = _mm256_castsi256_si128(__m256i(lanes)) | _mm256_extracti128_si256(__m256i(lanes), 1);
    return _mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
  }

  [[gnu::always_inline]] static Four joined_in_each(Four lanes) {
    lanes |= Four(_mm256_shuffle_epi32(__m256i(lanes), 0x4e));
    return lanes | Four(_mm256_permute2x128_si256(__m256i(lanes), __m256i(lanes), 1));
  }

  /// For numbers below 2³².
  [[gnu::always_inline]] static std::uint64_t least_of_four(__m256i numbers) {
    const __m128i two = _mm_min_epu32(_mm256_castsi256_si128(numbers), _mm256_extracti128_si256(numbers, 1));
    return _mm_cvtsi128_si64(_mm_min_epu32(two, _mm_unpackhi_epi64(two, two)));
  }

  /// As `take`, with one byte for each index.
  [[gnu::always_inline]] static __m128i take_bytes(Bitboard& squares) {
    std::uint64_t bytes = 0;
    for (int lane = 0; lane < Kernel::width; ++lane, squares &= squares - 1) bytes |= _tzcnt_u64(squares) << (8 * lane);
    return _mm_min_epu8(_mm_cvtsi64_si128(static_cast<long long>(bytes)), _mm_set1_epi8(63));
  }

  /// For a byte shuffle: the table of the bits in each number below 16.
  [[gnu::always_inline]] static __m128i bit_counts() { return _mm_set_epi64x(0x0403030203020201, 0x0302020102010100); }
  static constexpr std::uint64_t low_halves = 0x0f0f0f0f0f0f0f0f;
};

}  // namespace flipbook::endgame
