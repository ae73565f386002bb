#pragma once

// The solver, applied to games.

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/solver/solver.h"
#include "core/replay/finding.h"

namespace flipbook {

/// A position of a game's ending, and the move that was played from it.
struct EndgameStep {
  Position position;
  Colour mover;
  /// The number of the disc that is placed next.
  int number;
  /// None in the game's last position.
  std::optional<Square> played;

  /// A value for the side to move, as Black's.
  int for_black(int value) const { return mover == Colour::black ? value : -value; }
  int black_score(int value) const { return (64 + for_black(value)) / 2; }
};

/// Why a legal game cannot be solved from where `empties` squares are empty; none if it can. A bare position is solved
/// as it stands.
std::optional<Finding> why_unsolvable(const Game& game, int empties);

/// A solvable game's positions from that point on, with its last; just the last if it ended sooner.
std::vector<EndgameStep> endgame_of(const Game& game, int empties);

/// The value of each step for its side to move.
std::vector<int> values_of(const std::vector<EndgameStep>& steps, Solver& solver);

/// What the move played at step `i` is worth to its player.
inline int played_value(const std::vector<EndgameStep>& steps, const std::vector<int>& values, std::size_t i) {
  return steps[i + 1].mover == steps[i].mover ? values[i + 1] : -values[i + 1];
}

/// The step's value by the record's theoretical score, unless that is for another depth. It is nearly always right, and
/// as a guess it saves most of the narrowing.
std::optional<int> recorded_value(const Game& game, const EndgameStep& step);

/// The theoretical score of a solvable game.
Theoretical theoretical_of(const Game& game, int empties, Solver& solver);

}  // namespace flipbook
