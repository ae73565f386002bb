#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/replay/game.h"

namespace flipbook {

/// One fault of a game, in the user's words.
struct Finding {
  Fault fault = Fault::none;
  Severity severity = Severity::error;
  std::string message;
  /// The number of the disc that was being placed; 0 if the fault is not about a move.
  int move = 0;
  std::optional<Square> square;
  /// Where in the record's text: at a move, at a byte, or else at its start.
  std::optional<std::size_t> ply;
  const char* place = nullptr;
  /// The position in which the fault arose.
  std::optional<Board> board;
};

inline bool has_findings(const Game& game) {
  return game.verdict.fault != Fault::none || !game.record.details->problems.empty();
}

/// Of the verdict's fault.
inline Severity severity_of(const Verdict& verdict) {
  return verdict.fault == Fault::reversed_result || verdict.fault == Fault::unfinished ? Severity::warning
                                                                                       : Severity::error;
}

/// What the reader and the rules found wrong with a game. `scoring` is the one that its verdict was made with.
std::vector<Finding> findings_of(const Game& game, Scoring scoring = Scoring::either);

struct Cause {
  Fault fault = Fault::none;
  /// As in `Finding`.
  int move = 0;
};

/// Why the game's status is not `ok`, without the cost of a message.
inline Cause cause_of_status(const Game& game) {
  const Verdict& verdict = game.verdict;
  for (const Problem& problem : game.record.details->problems) {
    if (problem.severity == Severity::error) return {problem.fault, problem.move};
  }
  return verdict.status == Status::ok ? Cause{} : Cause{verdict.fault, verdict.is_sound() ? 0 : verdict.moves + 1};
}

/// "c4 d3 e6".
std::string listed(const std::vector<Square>& squares);

}  // namespace flipbook
