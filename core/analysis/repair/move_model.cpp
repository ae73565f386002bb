#include "core/analysis/repair/move_model.h"

#include <algorithm>
#include <cmath>

namespace flipbook::repair {
namespace {

constexpr char stored_weights[weight_count + 1] =
#include "core/analysis/repair/move_weights.inc"
    ;

/// Anyone can blunder, so no move counts as less likely than this.
constexpr double dearest_move = 90;

}  // namespace

MoveCosts move_costs(Position position, Square previous) {
  const std::vector<MoveFeatures> choices = move_features(position, previous);
  std::array<double, 64> appeal{};
  double total = 0;
  for (const MoveFeatures& choice : choices) {
    int sum = 0;
    for (const std::uint32_t feature : choice.features) sum += stored_weights[feature] - zero_weight;
    appeal[choice.move.index()] = sum * double{weight_step};
    total += std::exp(appeal[choice.move.index()]);
  }
  const double log_total = std::log(total);
  MoveCosts costs{};
  for (const MoveFeatures& choice : choices) {
    const double cost = std::min((log_total - appeal[choice.move.index()]) * cost_scale, dearest_move);
    costs[choice.move.index()] = static_cast<std::uint8_t>(std::lround(cost));
  }
  return costs;
}

}  // namespace flipbook::repair
