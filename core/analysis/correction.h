#pragma once

// Between records and the repair search, which knows nothing of them.

#include <string>
#include <string_view>

#include "core/analysis/repair/repair.h"
#include "core/record/batch.h"
#include "core/replay/game.h"

namespace flipbook {

/// The game has an error, or stops short of a result that it records.
bool needs_repair(const Game& game);
/// Why the search cannot take this game; empty if it can.
std::string_view why_beyond_repair(const Game& game);

/// For a game that needs repair and is not beyond it.
Repair repair_game(const Game& game, const RepairOptions& options, Scoring scoring = Scoring::either);

/// What the results list says of a game, with the players as the record has them.
struct OfficialOutcome {
  Result result;
  /// Whether the list gives the players the record's colours; none if it gives no colours.
  std::optional<bool> has_same_colours;
};

/// The same, for a game that needs repair or differs from the list. The list's result counts, not the record's.
Repair repair_game(const Game& game, const OfficialOutcome& listed, RepairOptions options,
                   Scoring scoring = Scoring::either);

/// The edits as one sentence.
std::string describe(const Suggestion& suggestion);

/// Adds the corrected record to the builder's batch, with the correction noted in its comment.
Record& corrected(const Record& record, const Suggestion& suggestion, RecordBuilder& builder);

/// Adds a copy of a malformed but repairable record that any format can hold: each doubtful move is `??`, and the
/// comment says why.
Record& with_unknown_moves(const Record& record, RecordBuilder& builder);

}  // namespace flipbook
