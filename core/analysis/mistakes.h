#pragma once

#include "core/analysis/endgame.h"

namespace flipbook {

/// A move of an endgame, held against perfect play. The values are for its player.
struct JudgedMove {
  EndgameStep step;
  int best_value;
  int played_value;
  /// It is the last move that changed who should win.
  bool is_decisive = false;

  int cost() const { return best_value - played_value; }
  /// "win to loss"; empty if the move kept the result.
  std::string change() const;
  /// The move itself, if it cost nothing.
  std::optional<Square> best_move(Solver& solver) const {
    return cost() == 0 ? step.played : solver.solve(step.position).best_move;
  }
};

/// A solvable game's moves from where `empties` squares are empty.
std::vector<JudgedMove> judge_moves(const Game& game, int empties, Solver& solver);

}  // namespace flipbook
