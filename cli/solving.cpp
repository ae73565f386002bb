#include "cli/solving.h"

#include <fmt/format.h>

namespace flipbook::cli {

void Solving::describe(Options& options, bool takes_empties) {
  if (takes_empties) {
    options.number("--empties",
                   fmt::format("Solve from where N squares are empty: {} by default, and {} at most. Each one more "
                               "takes about twice as long.",
                               usual_empties, Solver::max_empties),
                   0, Solver::max_empties, empties_);
  }
  options.number("--hash",
                 fmt::format("Each thread's table of solved positions, in MiB; {} by default.", table_mebibytes_), 1,
                 1 << 16, table_mebibytes_);
}

Solver& Solving::solver() const {
  thread_local Solver solver(table_mebibytes_ << 20);
  return solver;
}

bool Solving::accepts(const Games& games, const Game& game, int empties, FindingList& findings) {
  if (!game.verdict.is_sound()) return false;
  const auto refusal = why_unsolvable(game, empties);
  if (refusal) findings.add(games, game, *refusal);
  return !refusal;
}

}  // namespace flipbook::cli
