#include "core/analysis/mistakes.h"

#include <algorithm>

namespace flipbook {

std::string JudgedMove::change() const {
  const auto name_of = [](int value) { return std::string(value > 0 ? "win" : value < 0 ? "loss" : "draw"); };
  return name_of(best_value) == name_of(played_value) ? "" : name_of(best_value) + " to " + name_of(played_value);
}

std::vector<JudgedMove> judge_moves(const Game& game, int empties, Solver& solver) {
  const std::vector<EndgameStep> steps = endgame_of(game, empties);
  const std::vector<int> values = values_of(steps, solver);
  std::vector<JudgedMove> moves;
  for (std::size_t i = 0; i + 1 < steps.size(); ++i)
    moves.push_back({steps[i], values[i], played_value(steps, values, i)});
  const auto last =
      std::find_if(moves.rbegin(), moves.rend(), [](const JudgedMove& move) { return !move.change().empty(); });
  if (last != moves.rend()) last->is_decisive = true;
  return moves;
}

}  // namespace flipbook
