#include "core/analysis/solver/effort.h"

namespace flipbook::endgame {

EffortWeights trained_effort() {
#include "core/analysis/solver/effort_weights.inc"
  static_assert(sizeof groups == stage_size + 1 && std::size(rows) == hidden_rows, "the weights must be trained again");
  return {groups, rows};
}

}  // namespace flipbook::endgame
