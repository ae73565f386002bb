#pragma once

// How likely a tournament player is to choose each legal move: a softmax over sums of hashed feature weights.
// tests/training/train_move_model.cpp fits the weights.

#include <array>
#include <cstdint>
#include <vector>

#include "core/rules/position.h"

namespace flipbook::repair {

/// Unlikeliness, as minus the natural logarithm of a probability, in tenths. Costs add where probabilities multiply.
using Cost = int;
constexpr double cost_scale = 10;

constexpr int weight_index_bits = 17;
constexpr std::size_t weight_count = std::size_t{1} << weight_index_bits;
/// A weight is stored as one printable character: `zero_weight + weight / weight_step`.
constexpr char zero_weight = 'O';
constexpr int largest_weight = 47;
constexpr float weight_step = 0.05F;

struct MoveFeatures {
  Square move;
  /// Indices of weights.
  std::array<std::uint32_t, 28> features;
};

/// One entry for each legal move. `previous` is the move before, or a mark if there is none.
std::vector<MoveFeatures> move_features(Position position, Square previous);

/// The cost of each legal move, by `Square::index`.
using MoveCosts = std::array<std::uint8_t, 64>;
MoveCosts move_costs(Position position, Square previous);

}  // namespace flipbook::repair
