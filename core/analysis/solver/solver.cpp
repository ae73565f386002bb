#include "core/analysis/solver/solver.h"

#include <algorithm>
#include <stdexcept>

#include "core/analysis/solver/tuning.h"
#include "core/analysis/solver/workspace.h"
#include "core/rules/score.h"

namespace flipbook {

using endgame::max_value;
using endgame::Rigour;

namespace {

/// Values are even, so each search asks on which side of an odd number the value lies.
int close_in(endgame::Workspace& workspace, Position position, int guess, Rigour rigour) {
  int lower = -max_value;
  int upper = max_value;
  while (lower < upper) {
    const int threshold = std::clamp(guess | 1, lower + 1, upper - 1);
    guess = workspace.bound(position, threshold, rigour);
    (guess > threshold ? lower : upper) = guess;
  }
  return lower;
}

}  // namespace

static_assert(Solver::max_empties <= endgame::most_empties);

Solver::Solver(std::size_t table_bytes) : workspace_(std::make_unique<endgame::Workspace>(table_bytes)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

std::uint64_t Solver::nodes() const { return workspace_->nodes; }

void Solver::begin(Position position) {
  if (position.empties() > max_empties && !position.is_over())
    throw std::invalid_argument("too many empty squares to solve");
  workspace_->proofs.age();
  workspace_->trials.age();
  workspace_->estimates.age();
}

int Solver::converge(Position position, std::optional<int> guess) {
  if (position.is_over())
    return tournament_score({std::popcount(position.mover), std::popcount(position.other)}).margin();
  if (!guess) {
    guess = workspace_->estimate(position, endgame::guess_depth(position.empties())) / endgame::units_per_disc;
    if (position.empties() >= endgame::lookahead_from) guess = close_in(*workspace_, position, *guess, Rigour::trial);
  }
  return close_in(*workspace_, position, *guess, Rigour::proof);
}

std::optional<Square> Solver::first_move_worth(Position position, int value) {
  Bitboard moves = position.legal_moves();
  if (moves == 0) return position.is_over() ? std::nullopt : std::optional(Square::pass());
  for (; !std::has_single_bit(moves); moves &= moves - 1) {
    if (-workspace_->bound(position.after(first_square(moves)), 1 - value) >= value) break;
  }
  return first_square(moves);
}

int Solver::value(Position position, std::optional<int> guess) {
  begin(position);
  return converge(position, guess);
}

Solution Solver::solve(Position position) {
  const std::uint64_t before = nodes();
  const int exact = value(position);
  const std::optional<Square> move = first_move_worth(position, exact);
  return {exact, move, nodes() - before};
}

WinDrawLoss Solver::outcome(Position position) {
  begin(position);
  if (position.is_over()) return static_cast<WinDrawLoss>(std::clamp(converge(position, std::nullopt), -1, 1));
  // If the likelier side does win, one search is enough.
  int side = workspace_->estimate(position, endgame::guess_depth(position.empties())) < 0 ? -1 : 1;
  if (position.empties() >= endgame::lookahead_from && side * workspace_->bound(position, side, Rigour::trial) < 0)
    side = -side;
  const int first = side * workspace_->bound(position, side);
  if (first != 0) return static_cast<WinDrawLoss>(first > 0 ? side : -side);
  return workspace_->bound(position, -side) == 0 ? WinDrawLoss::draw : static_cast<WinDrawLoss>(-side);
}

OutcomeSolution Solver::solve_outcome(Position position) {
  const std::uint64_t before = nodes();
  const WinDrawLoss result = outcome(position);
  const int needed = result == WinDrawLoss::loss ? -max_value : 2 * static_cast<int>(result);
  const std::optional<Square> move = first_move_worth(position, needed);
  return {result, move, nodes() - before};
}

std::vector<Square> Solver::perfect_line(Position position) {
  std::vector<Square> line;
  for (int exact = value(position); const std::optional<Square> move = first_move_worth(position, exact);
       exact = -exact) {
    line.push_back(*move);
    position = move->is_pass() ? position.passed() : position.after(*move);
  }
  return line;
}

std::vector<MoveValue> Solver::move_values(Position position) {
  begin(position);
  std::vector<MoveValue> found;
  for (Bitboard moves = position.legal_moves(); moves != 0; moves &= moves - 1) {
    const Square move = first_square(moves);
    found.push_back({move, -converge(position.after(move), std::nullopt)});
  }
  std::sort(found.begin(), found.end(), [](MoveValue left, MoveValue right) {
    return left.value != right.value ? left.value > right.value : left.move.index() < right.move.index();
  });
  return found;
}

std::vector<int> Solver::values(const std::vector<Position>& positions) {
  std::vector<int> found(positions.size());
  if (positions.empty()) return found;
  begin(*std::max_element(positions.begin(), positions.end(),
                          [](Position left, Position right) { return left.empties() < right.empties(); }));
  // Backwards, so that each search finds the move that was played already solved.
  for (std::size_t index = positions.size(); index-- > 0;) found[index] = converge(positions[index], std::nullopt);
  return found;
}

}  // namespace flipbook
