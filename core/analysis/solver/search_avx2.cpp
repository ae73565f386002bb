#include "core/analysis/solver/search.h"
#include "core/analysis/solver/vector_kernel.h"

namespace flipbook::endgame {
namespace {

/// See `ScalarKernel` for what each operation does.
struct Avx2Kernel : VectorKernel<Avx2Kernel> {
  using Bits = Four;
  static constexpr int width = 4;
  static constexpr bool can_search_widely = false;

  static Bits mirror(Bits bits) { return shuffled(__m256i(bits), _mm256_broadcastsi128_si256(reversal())); }
  static Bits below(Bits bit) { return bit + all_if(bit); }
  static Bits all_if(Bits bits) { return Bits(bits != 0); }

  static Bits take(Bitboard& squares) { return Bits(_mm256_cvtepu8_epi64(take_bytes(squares))); }
  static Bits lane_numbers() { return Bits{0, 1, 2, 3}; }
  static Bits counts(Bits bits) {
    const __m256i table = _mm256_broadcastsi128_si256(bit_counts());
    const Bits bytes = shuffled(table, __m256i(bits & low_halves)) + shuffled(table, __m256i(bits >> 4 & low_halves));
    return Bits(_mm256_sad_epu8(__m256i(bytes), __m256i{}));
  }
  static Bits lesser(Bits left, Bits right) { return Bits(_mm256_min_epu32(__m256i(left), __m256i(right))); }
  static std::uint64_t least(Bits numbers) { return least_of_four(__m256i(numbers)); }

  [[gnu::always_inline]] static Four ray_flips(Four mover, Four other, Four up, Four down) {
    const Four stops = up & ~other;
    const Four step = four(line_steps);
    Four blocked = down & ~other;
    blocked |= blocked >> step;
    blocked |= blocked >> (step * 2);
    blocked |= blocked >> (step * 4);
    const Four run = down & ~blocked;
    return (below(stops & -stops & mover) & up) | (run & all_if(run >> step & down & mover));
  }

 private:
  /// The byte shuffle that reverses each word.
  static __m128i reversal() { return _mm_set_epi64x(0x08090a0b0c0d0e0f, 0x0001020304050607); }
  static Bits shuffled(__m256i bytes, __m256i order) { return Bits(_mm256_shuffle_epi8(bytes, order)); }
};

}  // namespace

constinit const Path avx2_path = path_of<Avx2Kernel>;

}  // namespace flipbook::endgame
