#include "core/analysis/endgame.h"

#include <fmt/format.h>

namespace flipbook {

std::optional<Finding> why_unsolvable(const Game& game, int empties) {
  const auto refusal = [](Severity severity, std::string why) {
    return Finding{Fault::unsolvable, severity, std::move(why)};
  };
  const int size = game.record.shape().size;
  if (size != 8)
    return refusal(Severity::error, fmt::format("only 8x8 games can be solved, and this one is {}x{}", size, size));
  if (game.record.details->anti)
    return refusal(Severity::error, "the solver plays for the most discs, and this is an anti game");
  const int left = 64 - game.verdict.black_discs - game.verdict.white_discs;
  if (game.verdict.over || left <= empties) return std::nullopt;
  if (game.verdict.moves > 0) {
    const std::string hint =
        left <= Solver::max_empties ? "" : fmt::format("; the solver takes at most {}", Solver::max_empties);
    return refusal(Severity::warning,
                   fmt::format("the game stops with {} empty squares, and never reaches {}{}", left, empties, hint));
  }
  if (left <= Solver::max_empties) return std::nullopt;
  return refusal(Severity::error, fmt::format("the position has {} empty squares, and the solver takes at most {}",
                                              left, Solver::max_empties));
}

std::vector<EndgameStep> endgame_of(const Game& game, int empties) {
  std::vector<EndgameStep> steps;
  int number = 0;
  for_each_position(game, [&](Position position, Colour mover, Square move) {
    ++number;
    if (position.empties() <= empties) steps.push_back({position, mover, number, move});
    return true;
  });
  const Board last = game.verdict.moves == 0 ? game.record.start() : board_after(game, game.verdict.moves);
  steps.push_back({last.position(), last.to_move(), number + 1, std::nullopt});
  return steps;
}

std::vector<int> values_of(const std::vector<EndgameStep>& steps, Solver& solver) {
  std::vector<Position> positions;
  positions.reserve(steps.size());
  for (const EndgameStep& step : steps) positions.push_back(step.position);
  return solver.values(positions);
}

std::optional<int> recorded_value(const Game& game, const EndgameStep& step) {
  const Theoretical recorded = game.record.theoretical;
  const bool is_for_step = recorded.empties == 0 || recorded.empties == step.position.empties();
  return recorded.score <= 64 && is_for_step ? std::optional(step.for_black(2 * recorded.score - 64)) : std::nullopt;
}

Theoretical theoretical_of(const Game& game, int empties, Solver& solver) {
  const EndgameStep first = endgame_of(game, empties).front();
  const int depth = game.verdict.moves == 0 ? first.position.empties() : empties;
  return {static_cast<std::uint8_t>(first.black_score(solver.value(first.position, recorded_value(game, first)))),
          static_cast<std::uint8_t>(depth)};
}

}  // namespace flipbook
