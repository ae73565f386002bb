#include "formats/jobs/solving.h"

namespace flipbook {

Solver& Solving::solver() const {
  thread_local std::optional<std::pair<std::size_t, Solver>> own;
  if (!own || own->first != table_mebibytes) own.emplace(table_mebibytes, Solver(table_mebibytes << 20));
  return own->second;
}

bool Solving::accepts(const Games& games, const Game& game, int empties, FindingList& findings) {
  if (!game.verdict.is_sound() || !game.record.is_played()) return false;
  const auto refusal = why_unsolvable(game, empties);
  if (refusal) findings.add(games, game, *refusal);
  return !refusal;
}

}  // namespace flipbook
