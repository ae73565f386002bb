#include <immintrin.h>

#include "core/replay/kernel_body.h"

namespace flipbook {
namespace {

struct EightLanes {
  using Bits = std::uint64_t __attribute__((vector_size(64)));

  static Bits mirror(Bits bits) {
    constexpr std::uint64_t low = 0x0001020304050607;
    constexpr std::uint64_t high = 0x08090a0b0c0d0e0f;
    return Bits(_mm512_shuffle_epi8(__m512i(bits), __m512i(Bits{low, high, low, high, low, high, low, high})));
  }
  static Bits below(Bits bit) { return Bits(_mm512_maskz_min_epu64(0xff, __m512i(bit), __m512i(bit - 1))); }
  static Bits all_if(Bits bits) { return Bits(bits != 0); }
  static Bits all_if_less(Bits a, Bits b) { return Bits(a < b); }
  static bool any(Bits bits) { return _mm512_test_epi64_mask(__m512i(bits), __m512i(bits)) != 0; }
};

}  // namespace

void replay_kernel_avx512(KernelGames& games) { Kernel<EightLanes>::run(games); }

}  // namespace flipbook
