#pragma once

// How a game came out, from its board and its recorded result.

#include <optional>

#include "core/record/record.h"
#include "core/replay/verdict.h"

namespace flipbook {

/// Black's lead with this score as the variant counts it: the sign changed in an anti game, and less the komi.
inline Margin margin_of(Score score, const Details& details) {
  return {Margin::of(details.anti ? -score.margin() : score.margin()).thousandths - details.komi.thousandths};
}

/// Whether the recorded result, if there is one, is that of a game which ends with these discs.
bool result_agrees(const Record& record, Score discs, Scoring scoring);

struct Conclusion {
  /// With a destructor of its own, one that is returned is built in place. GCC would otherwise copy it as a whole, and
  /// that has to wait for the small writes that fill it: a quarter of the time of `stats`.
  ~Conclusion() {}  // NOLINT(modernize-use-equals-default)

  /// The tournament score.
  std::optional<Score> score;
  std::optional<Winner> winner;
};

/// What the record's result says, as far as it says it.
Conclusion recorded_outcome(const Record& record);

/// From the board if the game was played to its end, and otherwise from the record.
inline Conclusion outcome_of(const Record& record, const Verdict& verdict) {
  Conclusion outcome;
  if (!verdict.is_complete() || record.result.ending != Ending::played_out) [[unlikely]] {
    outcome = recorded_outcome(record);
    if (outcome.winner || outcome.score || !verdict.is_complete()) return outcome;
  }
  const Score score = tournament_score(verdict.discs(), record.shape().squares());
  outcome.score = score;
  outcome.winner = winner_by(margin_of(score, *record.details).thousandths);
  return outcome;
}

}  // namespace flipbook
