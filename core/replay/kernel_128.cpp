// The sliced kernel on the compiler's own vectors of 128 bits, which become NEON's or WebAssembly's.

#include "core/replay/sliced_kernel.h"

namespace flipbook {
namespace {

struct TwoLanes {
  using Bits = std::uint64_t __attribute__((vector_size(16)));

  static bool any(Bits bits) { return (bits[0] | bits[1]) != 0; }
};

}  // namespace

void replay_sliced_128(KernelGames* groups) { SlicedKernel<TwoLanes>::run(groups); }

}  // namespace flipbook
