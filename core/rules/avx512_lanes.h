#pragma once

// For files compiled with AVX-512.

#include <immintrin.h>

#include <cstdint>

namespace flipbook {

/// Eight boards side by side, for `MoveGenerator`. The masked forms of some instructions stand in for the plain ones,
/// about which g++ 12 gives false warnings.
struct Avx512Lanes {
  using Bits [[gnu::vector_size(64)]] = std::uint64_t;

  /// A bit for each lane in which the two have a bit in common.
  [[gnu::always_inline]] static __mmask8 meeting(Bits left, Bits right) {
    return _mm512_test_epi64_mask(__m512i(left), __m512i(right));
  }

  /// The bits of `ray` from its highest down to the first of `stops`, which are some of them.
  [[gnu::always_inline]] static Bits down_to(Bits stops, Bits ray) {
    const __m512i top = __m512i(Bits{} + (std::uint64_t{1} << 63));
    return Bits(_mm512_maskz_srav_epi64(0xff, top, _mm512_lzcnt_epi64(__m512i(stops)))) & ray;
  }
  /// The same from its lowest.
  [[gnu::always_inline]] static Bits up_to(Bits stops, Bits ray) {
    constexpr int differing_within = (0xf0 ^ 0xcc) & 0xaa;
    return Bits(_mm512_ternarylogic_epi64(__m512i(stops - 1), __m512i(stops), __m512i(ray), differing_within));
  }
  /// `found`, with `run` if that meets `ends`.
  [[gnu::always_inline]] static Bits with_ended(Bits found, Bits run, Bits ends) {
    return Bits(_mm512_mask_or_epi64(__m512i(found), meeting(run, ends), __m512i(found), __m512i(run)));
  }
};

}  // namespace flipbook
