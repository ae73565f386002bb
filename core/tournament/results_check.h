#pragma once

#include "core/base/request.h"
#include "core/tournament/results_match.h"

namespace flipbook {

/// Where the games depart from their lines, or have none.
std::vector<PairingFinding> findings_of_games(const Event& games, const Event& list, const ResultsMatch& match);
/// The lines without a game. `rounds` is empty for all.
std::vector<PairingFinding> findings_of_lines(const Event& list, const ResultsMatch& match, const Ranges& rounds);

/// Whether the game's players should change places: the list gives them the other colours, and it agrees with the
/// board on which colour won.
bool has_players_swapped(const Pairing& line, const Pairing& game, bool is_turned);

}  // namespace flipbook
