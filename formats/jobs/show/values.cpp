#include "formats/jobs/show/values.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/solver/solver.h"
#include "formats/system/failure.h"

namespace flipbook::show {
namespace {

diagrams::PositionValues labelled(int move, const Board& board, const std::vector<MoveValue>& values) {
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
  std::vector<Board> boards;
  std::vector<Position> positions;
  for (int move = first; move <= last; ++move)
    positions.push_back(boards.emplace_back(board_after(game, move)).position());
  const std::vector<std::vector<MoveValue>> values = solving.solver().move_values(positions, tell);
  std::vector<diagrams::PositionValues> solved;
  for (int move = first; move <= last; ++move)
    solved.push_back(labelled(move, boards[move - first], values[move - first]));
  return solved;
}

std::vector<diagrams::Annotation> solve_position(const Game& game, int move, const Solving& solving,
                                                 const TellProgress& tell) {
  const int empty = empties_at_start(game) - move;
  if (empty <= solving.empties) return solve_positions(game, move, move, solving, tell).front().moves;
  throw Failure(
      fmt::format("cannot solve the position after move {}: it has {} empty squares, and the limit is {} (--empties "
                  "raises it, up to {})",
                  move, empty, solving.empties, Solver::max_empties));
}

}  // namespace flipbook::show
