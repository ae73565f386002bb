#pragma once

// The faults that show only when a tournament's games, or the lines of a list, are compared.

#include "core/tournament/event.h"

namespace flipbook {

/// A game entered twice, two sheets of one game that differ, and a player twice in a round.
void find_repeated_games(const Event& event, std::vector<PairingFinding>& findings);
/// A name that may be a misspelling of a more usual one.
void find_other_spellings(const Event& event, std::vector<PairingFinding>& findings);
/// A round without games, or two players without one in a round.
void find_missing_games(const Event& event, std::vector<PairingFinding>& findings);
/// A list's totals that its results do not give.
void find_wrong_totals(const Event& list, std::vector<PairingFinding>& findings);

}  // namespace flipbook
