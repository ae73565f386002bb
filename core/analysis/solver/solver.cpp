#include "core/analysis/solver/solver.h"

#include <algorithm>
#include <stdexcept>

#include "core/analysis/solver/crew.h"
#include "core/analysis/solver/tuning.h"
#include "core/rules/score.h"

namespace flipbook {

using endgame::Agenda;
using endgame::Inquiry;
using endgame::max_value;
using endgame::Rigour;

static_assert(Solver::max_empties <= endgame::most_empties);

namespace {

Position furthest_from_end(const std::vector<Position>& positions) {
  return std::ranges::max(positions, {}, [](Position position) { return position.is_over() ? 0 : position.empties(); });
}

}  // namespace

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

void Solver::answer(Agenda& agenda) {
  endgame::Terms terms{*tables_};
  if (crew_ != nullptr && agenda.empties() >= endgame::helped_from) return crew_->answer(agenda, terms, *workspace_);
  workspace_->answer(agenda, terms);
}

int Solver::answer(const Inquiry& inquiry) {
  Agenda agenda({inquiry});
  answer(agenda);
  return agenda[0].guess;
}

int Solver::bound(Position position, int threshold, Rigour rigour) {
  return answer(Inquiry::beside(position, threshold, rigour));
}

int Solver::converge(Position position, std::optional<int> guess) {
  if (position.is_over())
    return tournament_score({std::popcount(position.mover), std::popcount(position.other)}).margin();
  if (!guess) return answer(Inquiry::into(position));
  if (position.empties() >= endgame::trial_from) {
    // The trial is still worth its time, for the moves that it finds.
    const int even = std::clamp(*guess & ~1, 2 - max_value, max_value - 2);
    for (const int side : {1, -1}) bound(position, even + side, Rigour::trial);
  }
  return answer(Inquiry{position, *guess});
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
  return move_values(std::vector{position}, tell).front();
}

std::vector<std::vector<MoveValue>> Solver::move_values(const std::vector<Position>& positions,
                                                        const std::function<void(double)>& tell) {
  std::vector<std::vector<MoveValue>> found(positions.size());
  if (positions.empty()) return found;
  begin(furthest_from_end(positions));
  // A move that leads to the next of the positions is worth what the best move there is.
  const auto leads_on = [&](std::size_t at, Square move) {
    if (at + 1 == positions.size() || positions[at + 1].legal_moves() == 0) return false;
    const Position next = positions[at].after(move);
    return positions[at + 1] == (next.legal_moves() != 0 ? next : next.passed());
  };
  std::vector<Inquiry> inquiries;
  for (std::size_t at = 0; at < positions.size(); ++at) {
    for (Bitboard moves = positions[at].legal_moves(); moves != 0; moves &= moves - 1) {
      const Square move = first_square(moves);
      found[at].push_back({move});
      if (!leads_on(at, move)) inquiries.push_back(Inquiry::into(positions[at].after(move)));
    }
  }
  Agenda agenda(std::move(inquiries), tell);
  answer(agenda);

  int inquiry = agenda.size();
  for (std::size_t at = positions.size(); at-- > 0;) {
    for (auto entry = found[at].rbegin(); entry != found[at].rend(); ++entry) {
      if (leads_on(at, entry->move)) {
        const bool moves_again = positions[at].after(entry->move).legal_moves() == 0;
        entry->value = moves_again ? found[at + 1].front().value : -found[at + 1].front().value;
      } else {
        entry->value = -agenda[--inquiry].guess;
      }
    }
    std::ranges::stable_sort(found[at], std::greater{}, &MoveValue::value);
  }
  return found;
}

std::vector<int> Solver::values(const std::vector<Position>& positions) {
  std::vector<int> found(positions.size());
  if (positions.empty()) return found;
  begin(furthest_from_end(positions));
  // Backwards, so that each search finds the move that was played already solved.
  for (std::size_t index = positions.size(); index-- > 0;) found[index] = converge(positions[index], std::nullopt);
  return found;
}

}  // namespace flipbook
