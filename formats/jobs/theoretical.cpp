#include "formats/jobs/theoretical.h"

#include <fmt/format.h>

namespace flipbook {

void check_theoretical(const Games& games, const Game& game, const Solving& solving, FindingList& found) {
  const Theoretical recorded = game.record.theoretical;
  const int empties = recorded.empties != 0 ? recorded.empties : Solving::usual_empties;
  if (!recorded.is_known()) return;
  if (empties > Solver::max_empties) {
    return found.add(games, game,
                     {Fault::unsolvable, Severity::error,
                      fmt::format("the theoretical score is for {} empty squares, and the solver takes at most {}",
                                  empties, Solver::max_empties)});
  }
  if (!Solving::accepts(games, game, empties, found)) return;
  const int score = theoretical_of(game, empties, solving.solver()).score;
  if (score == recorded.score) return;
  found.add(
      games, game,
      {Fault::theoretical_mismatch, Severity::error,
       fmt::format("the theoretical score is recorded as {}, but perfect play from {} empty squares gives Black {}",
                   recorded.score, empties, score)});
}

}  // namespace flipbook
