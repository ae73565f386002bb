#include "core/analysis/solver/solver.h"

#include <algorithm>
#include <stdexcept>

#include "core/analysis/solver/crew.h"
#include "core/analysis/solver/tuning.h"
#include "core/rules/score.h"

namespace flipbook {

using endgame::max_value;
using endgame::Rigour;

static_assert(Solver::max_empties <= endgame::most_empties);

Solver::Solver(std::size_t table_bytes) : Solver(table_bytes, nullptr) {}
Solver::Solver(std::size_t table_bytes, MemoryAdvice advise)
    : tables_(std::make_unique<endgame::Tables>(table_bytes, advise)),
      workspace_(std::make_unique<endgame::Workspace>(table_bytes)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

std::uint64_t Solver::nodes() const { return workspace_->nodes; }

void Solver::begin(Position position) {
  if (position.empties() > max_empties && !position.is_over())
    throw std::invalid_argument("too many empty squares to solve");
  tables_->proofs.age();
  tables_->trials.age();
  workspace_->estimates.age();
}

int Solver::bound(Position position, int threshold, Rigour rigour) {
  endgame::Question question{*tables_, position, threshold, rigour};
  const bool is_long = position.empties() >= endgame::helped_from;
  return crew_ != nullptr && is_long ? crew_->answer(question, *workspace_) : workspace_->bound(question);
}

/// Values are even, so each search asks on which side of an odd number the value lies.
int Solver::close_in(Position position, int guess, Rigour rigour) {
  int lower = -max_value;
  int upper = max_value;
  while (lower < upper) {
    const int threshold = std::clamp(guess | 1, lower + 1, upper - 1);
    guess = bound(position, threshold, rigour);
    (guess > threshold ? lower : upper) = guess;
  }
  return lower;
}

int Solver::converge(Position position, std::optional<int> guess) {
  if (position.is_over())
    return tournament_score({std::popcount(position.mover), std::popcount(position.other)}).margin();
  const bool has_trial = position.empties() >= endgame::trial_from;
  if (guess) {
    // The trial is still worth its time, for the moves that it finds.
    const int even = std::clamp(*guess & ~1, 2 - max_value, max_value - 2);
    for (const int side : {1, -1}) {
      if (has_trial) bound(position, even + side, Rigour::trial);
    }
  } else {
    guess = workspace_->estimate(position, endgame::guess_depth(position.empties())) / endgame::units_per_disc;
    if (has_trial) guess = close_in(position, *guess, Rigour::trial);
  }
  return close_in(position, *guess, Rigour::proof);
}

std::optional<Square> Solver::first_move_worth(Position position, int value) {
  Bitboard moves = position.legal_moves();
  if (moves == 0) return position.is_over() ? std::nullopt : std::optional(Square::pass());
  for (; !std::has_single_bit(moves); moves &= moves - 1) {
    if (-bound(position.after(first_square(moves)), 1 - value, Rigour::proof) >= value) break;
  }
  return first_square(moves);
}

int Solver::value(Position position, std::optional<int> guess) {
  begin(position);
  return converge(position, guess);
}

Solution Solver::solve(Position position) { return solve(position, std::nullopt); }

Solution Solver::solve(Position position, std::optional<int> guess) {
  const std::uint64_t before = nodes();
  const int exact = value(position, guess);
  const std::optional<Square> move = first_move_worth(position, exact);
  return {exact, move, nodes() - before};
}

WinDrawLoss Solver::outcome(Position position) {
  begin(position);
  if (position.is_over()) return static_cast<WinDrawLoss>(std::clamp(converge(position, std::nullopt), -1, 1));
  // If the likelier side does win, one search is enough.
  int side = workspace_->estimate(position, endgame::guess_depth(position.empties())) < 0 ? -1 : 1;
  if (position.empties() >= endgame::trial_from && side * bound(position, side, Rigour::trial) < 0) side = -side;
  const int first = side * bound(position, side, Rigour::proof);
  if (first != 0) return static_cast<WinDrawLoss>(first > 0 ? side : -side);
  return bound(position, -side, Rigour::proof) == 0 ? WinDrawLoss::draw : static_cast<WinDrawLoss>(-side);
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

std::vector<MoveValue> Solver::move_values(Position position, const std::function<void(double)>& tell) {
  begin(position);
  std::vector<MoveValue> found;
  for (Bitboard moves = position.legal_moves(); moves != 0; moves &= moves - 1) {
    const Square move = first_square(moves);
    found.push_back({move, -converge(position.after(move), std::nullopt)});
    if (tell) tell(static_cast<double>(found.size()) / std::popcount(position.legal_moves()));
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
