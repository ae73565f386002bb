#include "core/replay/kernel_body.h"
#include "core/replay/playout_body.h"

namespace flipbook {
namespace {

struct OneLane : ScalarLanes {
  static bool any(Bits bits) { return bits != 0; }
  static Bits all_if_less(Bits a, Bits b) { return -static_cast<Bits>(a < b); }
};

}  // namespace

void replay_kernel_scalar(KernelGames& games, KernelSteps* steps) { Kernel<OneLane>::run(games, steps); }
void playout_kernel_scalar(KernelGames& games, const std::uint64_t* seeds) {
  PlayoutKernel<OneLane>::run(games, seeds);
}

}  // namespace flipbook
