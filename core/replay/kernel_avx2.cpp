#include <immintrin.h>

#include "core/replay/kernel_body.h"
#include "core/replay/playout_body.h"
#include "core/replay/sliced_kernel.h"

namespace flipbook {
namespace {

struct FourLanes {
  using Bits = std::uint64_t __attribute__((vector_size(32)));

  static Bits mirror(Bits bits) {
    constexpr Bits reversed{0x0001020304050607, 0x08090a0b0c0d0e0f, 0x0001020304050607, 0x08090a0b0c0d0e0f};
    return Bits(_mm256_shuffle_epi8(__m256i(bits), __m256i(reversed)));
  }
  static Bits below(Bits bit) { return (bit - 1) & ~Bits(bit == 0); }
  static Bits all_if(Bits bits) { return ~Bits(bits == 0); }
  static Bits all_if_less(Bits a, Bits b) { return Bits(_mm256_cmpgt_epi64(__m256i(b), __m256i(a))); }
  static bool any(Bits bits) { return _mm256_testz_si256(__m256i(bits), __m256i(bits)) == 0; }
};

}  // namespace

void replay_kernel_avx2(KernelGames& games, KernelSteps* steps) { Kernel<FourLanes>::run(games, steps); }
void replay_sliced_avx2(KernelGames* groups) { SlicedKernel<FourLanes>::run(groups); }
void playout_kernel_avx2(KernelGames& games, const std::uint64_t* seeds) {
  PlayoutKernel<FourLanes>::run(games, seeds);
}

}  // namespace flipbook
