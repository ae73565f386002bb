#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/rules/position.h"

namespace flipbook {

namespace endgame {
class Agenda;
struct Inquiry;
struct Tables;
struct Workspace;
enum class Rigour : std::uint8_t;
}  // namespace endgame

class SolverCrew;

/// Is told of each large table before its first use, and may ask the system for large pages.
using MemoryAdvice = void (*)(void* memory, std::size_t bytes);

/// The result of perfect play for the side to move.
enum class WinDrawLoss : std::int8_t { loss = -1, draw = 0, win = 1 };

struct Solution {
  /// The final disc difference for the side to move, with the empty squares going to the winner.
  int value = 0;
  /// `Square::pass()` if the side to move must pass; none if the game is over.
  std::optional<Square> best_move;
  std::uint64_t nodes = 0;
};

struct OutcomeSolution {
  WinDrawLoss outcome = WinDrawLoss::draw;
  /// A move that keeps the outcome, though perhaps not the value; otherwise as in `Solution`.
  std::optional<Square> best_move;
  std::uint64_t nodes = 0;
};

struct MoveValue {
  Square move;
  /// For the side that plays the move.
  int value = 0;

  friend bool operator==(MoveValue, MoveValue) = default;
};

/// Solves 8×8 endgames exactly. Each thread needs its own.
///
/// What one call learns speeds up the next, but only node counts depend on that: among equal moves the first in the
/// order a1, b1 … h8 is always chosen. An unfinished position with more than `max_empties` throws
/// `std::invalid_argument`.
class Solver {
 public:
  static constexpr int max_empties = 32;
  static constexpr std::size_t default_table_bytes = std::size_t{64} << 20;

  /// The tables take at most `table_bytes` (a few kilobytes at least), and no page is touched until it is needed.
  /// Throws `std::bad_alloc` if the system refuses that much.
  explicit Solver(std::size_t table_bytes = default_table_bytes);
  Solver(std::size_t table_bytes, MemoryAdvice advise);
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// From now on long searches get the help of this crew's threads, or of none. The results stay the same.
  void set_crew(SolverCrew* crew) { crew_ = crew; }

  /// The value alone, which saves choosing among equal moves. A good `guess`, such as the value of the next position
  /// in the same game, saves more; a bad one only costs time.
  int value(Position position, std::optional<int> guess = std::nullopt);
  Solution solve(Position position);
  Solution solve(Position position, std::optional<int> guess);

  /// Quicker than the exact value.
  WinDrawLoss outcome(Position position);
  OutcomeSolution solve_outcome(Position position);

  /// The best moves to the end of the game, with `Square::pass()` for each pass.
  std::vector<Square> perfect_line(Position position);
  /// Every legal move, the best first; nothing if the side to move has none. `tell` hears the share of the work that
  /// is done, from time to time.
  std::vector<MoveValue> move_values(Position position, const std::function<void(double)>& tell = {});
  /// The same for the successive positions of one game, which is much quicker than one at a time.
  std::vector<std::vector<MoveValue>> move_values(const std::vector<Position>& positions,
                                                  const std::function<void(double)>& tell = {});
  /// The value of each of the successive positions of one game, for its side to move.
  std::vector<int> values(const std::vector<Position>& positions);

  /// The positions visited by all calls so far, those visited to order moves included.
  std::uint64_t nodes() const;

 private:
  void begin(Position position);
  void answer(endgame::Agenda& agenda);
  int answer(const endgame::Inquiry& inquiry);
  int bound(Position position, int threshold, endgame::Rigour rigour);
  int converge(Position position, std::optional<int> guess);
  /// The first move that is worth `value` or more, given that there is one.
  std::optional<Square> first_move_worth(Position position, int value);

  std::unique_ptr<endgame::Tables> tables_;
  std::unique_ptr<endgame::Workspace> workspace_;
  SolverCrew* crew_ = nullptr;
};

}  // namespace flipbook
