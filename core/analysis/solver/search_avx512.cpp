#include "core/analysis/solver/search.h"
#include "core/analysis/solver/vector_kernel.h"
#include "core/rules/avx512_lanes.h"

namespace flipbook::endgame {
namespace {

/// See `ScalarKernel` for what each operation does.
struct Avx512Kernel : Avx512Lanes, VectorKernel<Avx512Kernel> {
  static constexpr int width = 8;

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

  // For the wide search. A set of lanes has one bit for each.

  static constexpr bool can_search_widely = true;
  /// The first so many, or all.
  static unsigned lanes(int size) { return _bzhi_u32(0xff, size < width ? size : width); }
  static unsigned reaching(Bits left, Bits right) { return _mm512_cmpge_epu64_mask(__m512i(left), __m512i(right)); }
  /// These lanes come first. The form that clears the others is slow on some processors.
  static Bits packed(unsigned lanes, Bits bits) {
    return Bits(_mm512_mask_compress_epi64(__m512i(bits), static_cast<__mmask8>(lanes), __m512i(bits)));
  }
  /// Some index if there is no bit.
  static Bits highest_index(Bits bits) { return ~Bits(_mm512_lzcnt_epi64(__m512i(bits))) & 63; }
  static Bits majority(Bits one, Bits two, Bits three) {
    constexpr int two_or_three = 0xe8;
    return Bits(_mm512_ternarylogic_epi64(__m512i(one), __m512i(two), __m512i(three), two_or_three));
  }
  /// As in `bits.h`, in two instructions.
  static Bits preferring(Bits moves, Bits squares) {
    return Bits(_mm512_mask_and_epi64(__m512i(moves), meeting(moves, squares), __m512i(moves), __m512i(squares)));
  }

  /// A word is loaded from memory sooner than it is picked out of a register.
  [[gnu::always_inline]] static std::array<Bitboard, width> words_of(Bits bits) {
    auto words = std::bit_cast<std::array<Bitboard, width>>(bits);
    asm("" : "+m"(words));
    return words;
  }

  /// Each of `rows` has four words, and `Rows` has them as four vectors.
  template <class Rows, class Row>
  [[gnu::always_inline]] static Rows gather(const Row* rows, const Bitboard* places) {
    const auto pair = [&](int lane) __attribute__((always_inline)) {
      const auto* first = reinterpret_cast<const __m256i*>(rows + places[lane]);
      const auto* second = reinterpret_cast<const __m256i*>(rows + places[lane + width / 2]);
      return Bits(_mm512_maskz_inserti64x4(0xff, _mm512_castsi256_si512(*first), *second, 1));
    };
    return transposed<Rows>(pair(0), pair(1), pair(2), pair(3));
  }
  template <class Rows, class Row>
  [[gnu::always_inline]] static void scatter(Row* rows, const Bitboard* places, const Rows& vectors) {
    const auto [first, second, third, fourth] = vectors;
    const auto pairs = transposed<std::array<Bits, 4>>(first, second, third, fourth);
#pragma GCC unroll 4
    for (int lane = 0; lane < width / 2; ++lane) {
      *reinterpret_cast<__m256i*>(rows + places[lane]) = _mm512_maskz_extracti64x4_epi64(0xf, __m512i(pairs[lane]), 0);
      *reinterpret_cast<__m256i*>(rows + places[lane + width / 2]) =
          _mm512_maskz_extracti64x4_epi64(0xf, __m512i(pairs[lane]), 1);
    }
  }

 private:
  /// Each half of the four, as a square of words.
  template <class Result>
  [[gnu::always_inline]] static Result transposed(Bits first, Bits second, Bits third, Bits fourth) {
    const auto even = [](Bits a, Bits b) { return __builtin_shufflevector(a, b, 0, 8, 2, 10, 4, 12, 6, 14); };
    const auto odd = [](Bits a, Bits b) { return __builtin_shufflevector(a, b, 1, 9, 3, 11, 5, 13, 7, 15); };
    const auto low = [](Bits a, Bits b) { return __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13); };
    const auto high = [](Bits a, Bits b) { return __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15); };
    return {low(even(first, second), even(third, fourth)), low(odd(first, second), odd(third, fourth)),
            high(even(first, second), even(third, fourth)), high(odd(first, second), odd(third, fourth))};
  }

  static __m512i repeated(__m128i bytes) { return _mm512_maskz_broadcast_i32x4(0xffff, bytes); }
};

}  // namespace

constinit const Path avx512_path = path_of<Avx512Kernel>;

}  // namespace flipbook::endgame
