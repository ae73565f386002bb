#include <immintrin.h>

#include "core/replay/kernel_body.h"
#include "core/replay/playout_body.h"
#include "core/replay/sliced_kernel.h"
#include "core/rules/avx512_lanes.h"

namespace flipbook {
namespace {

struct EightLanes : Avx512Lanes {
  static Bits below(Bits bit) { return Bits(_mm512_maskz_min_epu64(0xff, __m512i(bit), __m512i(bit - 1))); }
  static Bits all_if(Bits bits) { return Bits(bits != 0); }
  static Bits all_if_less(Bits a, Bits b) { return Bits(a < b); }
  static bool any(Bits bits) { return _mm512_test_epi64_mask(__m512i(bits), __m512i(bits)) != 0; }
};

/// Half the width holds all the games of a call, and has the ternary logic too.
struct TernaryLanes {
  using Bits = std::uint64_t __attribute__((vector_size(32)));

  static bool any(Bits bits) { return _mm256_testz_si256(__m256i(bits), __m256i(bits)) == 0; }
};

}  // namespace

void replay_kernel_avx512(KernelGames& games, KernelSteps* steps) { Kernel<EightLanes>::run(games, steps); }
void replay_sliced_avx512(KernelGames* groups) { SlicedKernel<TernaryLanes>::run(groups); }
void playout_kernel_avx512(KernelGames& games, const std::uint64_t* seeds) {
  PlayoutKernel<EightLanes>::run(games, seeds);
}

}  // namespace flipbook
