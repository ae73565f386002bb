#include "core/analysis/solver/evaluation.h"

namespace flipbook::endgame {

const char* trained_weights() {
  static constexpr char weights[] =
#include "core/analysis/solver/weights.inc"
      ;
  static_assert(sizeof weights == stages * stage_size + 1, "the weights must be trained again");
  return weights;
}

}  // namespace flipbook::endgame
