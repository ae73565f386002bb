#include "core/analysis/solver/search.h"
#include "core/analysis/solver/vector_kernel.h"

namespace flipbook::endgame {
namespace {

/// See `ScalarKernel` for what each operation does. The masked forms of some instructions stand in for the plain ones,
/// about which g++ 12 gives false warnings.
struct Avx512Kernel : VectorKernel<Avx512Kernel> {
  using Bits [[gnu::vector_size(64)]] = std::uint64_t;
  static constexpr int width = 8;

  static Bits highest(Bits bits) {
    return Bits(_mm512_maskz_srlv_epi64(0xff, __m512i(Bits{} + only(63)), _mm512_lzcnt_epi64(__m512i(bits))));
  }
  static Bits below(Bits bit) { return bit != 0 ? bit - 1 : bit; }
  static Bits all_if(Bits bits) { return Bits(bits != 0); }

  static Bits take(Bitboard& squares) { return Bits(_mm512_maskz_cvtepu8_epi64(0xff, take_bytes(squares))); }
  static Bits lane_numbers() { return Bits{0, 1, 2, 3, 4, 5, 6, 7}; }
  static Bits counts(Bits bits) {
    const auto of = [](Bits halves) {
      return _mm512_shuffle_epi8(repeated(bit_counts()), __m512i(halves & low_halves));
    };
    return Bits(_mm512_sad_epu8(of(bits) + of(bits >> 4), __m512i{}));
  }
  static Bits lesser(Bits left, Bits right) { return left < right ? left : right; }
  static std::uint64_t least(Bits numbers) {
    return least_of_four(_mm256_min_epu32(_mm512_maskz_extracti64x4_epi64(0xf, __m512i(numbers), 0),
                                          _mm512_maskz_extracti64x4_epi64(0xf, __m512i(numbers), 1)));
  }

  [[gnu::always_inline]] static Four ray_flips(Four mover, Four other, Four up, Four down) {
    const Four stops = up & ~other;
    const Four upper_end = stops & -stops & mover;
    const __m256i skipped = _mm256_lzcnt_epi64(__m256i(down & ~other));
    const Four lower_end = Four(_mm256_srlv_epi64(__m256i(Four{} + only(63)), skipped)) & mover;
    return ((upper_end != 0 ? upper_end - 1 : upper_end) & up) | ((-lower_end ^ lower_end) & down);
  }

 private:
  static __m512i repeated(__m128i bytes) { return _mm512_maskz_broadcast_i32x4(0xffff, bytes); }
};

}  // namespace

constinit const Path avx512_path = path_of<Avx512Kernel>;

}  // namespace flipbook::endgame
