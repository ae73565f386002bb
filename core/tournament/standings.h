#pragma once

#include "core/tournament/standing.h"

namespace flipbook {

/// Unless the rules say otherwise, a whole list's own order and totals stand. Games after the rounds, such as finals,
/// count only for the places. `pairings` are the event's, perhaps with some left out or completed; the findings'
/// indexes are into them.
Standings standings_of(const Event& event, std::span<const Pairing> pairings, const StandingRules& rules);

/// "discs", or "the Brightwell quotient with C = 6".
std::string tiebreak_name(double brightwell);

}  // namespace flipbook
