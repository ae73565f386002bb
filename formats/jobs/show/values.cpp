#include "formats/jobs/show/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/solver/solver.h"
#include "formats/system/failure.h"

namespace flipbook::show {
namespace {

/// About how many times as long a position takes with one more.
constexpr double cost_of_an_empty_square = 2.2;

diagrams::PositionValues values_after(const Game& game, int move, Solver& solver, const TellProgress& tell) {
  const Board board = board_after(game, move);
  const std::vector<MoveValue> values = solver.move_values(board.position(), tell);
  if (values.empty()) return {move, tournament_score(board.discs()).margin()};
  const int best = values.front().value;
  diagrams::PositionValues position{move, board.to_move() == Colour::black ? best : -best};
  for (const auto& [square, value] : values) {
    position.moves.push_back({square, value == best ? diagrams::Mark::square : diagrams::Mark::none,
                              (value > 0 ? "+" : "") + std::to_string(value)});
  }
  return position;
}

int empties_at_start(const Game& game) {
  if (game.record.shape() != Shape{}) throw Failure("cannot solve it: the solver is for the 8x8 board");
  return game.record.start_position().empties();
}

}  // namespace

std::vector<diagrams::PositionValues> solve_positions(const Game& game, int first, int last, const Solving& solving,
                                                      const TellProgress& tell) {
  first = std::max(first, empties_at_start(game) - solving.empties);
  std::vector<diagrams::PositionValues> positions;
  // From the end, since the solver's table then already holds the line that was played.
  for (int move = last; move >= first; --move) {
    const double with_it = std::pow(cost_of_an_empty_square, first - move);
    const auto tell_of_position = [&](double share) {
      if (tell) tell(std::lerp(with_it / cost_of_an_empty_square, with_it, share));
    };
    positions.push_back(values_after(game, move, solving.solver(), tell_of_position));
  }
  std::reverse(positions.begin(), positions.end());
  return positions;
}

std::vector<diagrams::Annotation> solve_position(const Game& game, int move, const Solving& solving,
                                                 const TellProgress& tell) {
  const int empty = empties_at_start(game) - move;
  if (empty <= solving.empties) return values_after(game, move, solving.solver(), tell).moves;
  throw Failure(
      fmt::format("cannot solve the position after move {}: it has {} empty squares, and the limit is {} (--empties "
                  "raises it, up to {})",
                  move, empty, solving.empties, Solver::max_empties));
}

}  // namespace flipbook::show
