#pragma once

#include <memory>

#include "core/analysis/endgame.h"
#include "formats/read/findings.h"

namespace flipbook {

struct ReadOptions;
class SolverThreads;

/// For every job that solves endgames.
struct Solving {
  static constexpr int usual_empties = 24;

  int empties = usual_empties;
  /// Of each thread's table.
  std::size_t table_mebibytes = 16;
  /// Set by `for_reading`.
  std::shared_ptr<SolverThreads> helpers;

  /// Makes the reading give each task one game. With the result, the cores that have no game left help with the
  /// others'.
  Solving for_reading(ReadOptions& reading) const;
  /// This thread's solver.
  Solver& solver() const;
  /// Whether the game is legal and can be solved from that depth. If only the solver stands in the way, a finding says
  /// so.
  static bool accepts(const Games& games, const Game& game, int empties, FindingList& findings);
};

}  // namespace flipbook
