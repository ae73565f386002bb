#pragma once

#include "core/analysis/endgame.h"
#include "formats/stream/findings.h"

namespace flipbook {

/// For every job that solves endgames. Such a job gives each task one game.
struct Solving {
  static constexpr int usual_empties = 24;

  int empties = usual_empties;
  /// Of each thread's table.
  std::size_t table_mebibytes = 16;

  /// This thread's solver.
  Solver& solver() const;
  /// Whether the game is legal and can be solved from that depth. If only the solver stands in the way, a finding says
  /// so.
  static bool accepts(const Games& games, const Game& game, int empties, FindingList& findings);
};

}  // namespace flipbook
