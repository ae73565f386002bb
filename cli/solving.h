#pragma once

#include "cli/pipeline/findings.h"
#include "core/analysis/endgame.h"

namespace flipbook::cli {

/// The options of every command that solves endgames. Such a command sets `pipeline.games_per_task` to 1.
class Solving {
 public:
  static constexpr int usual_empties = 24;

  /// Adds `--hash`, and `--empties` unless each record gives its own.
  void describe(Options& options, bool takes_empties = true);

  int empties() const { return empties_; }
  /// This thread's solver.
  Solver& solver() const;

  /// Whether the game is legal and can be solved from that depth. If only the solver stands in the way, a finding says
  /// so.
  static bool accepts(const Games& games, const Game& game, int empties, FindingList& findings);

 private:
  int empties_ = usual_empties;
  std::size_t table_mebibytes_ = 16;
};

}  // namespace flipbook::cli
