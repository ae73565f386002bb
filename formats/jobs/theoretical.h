#pragma once

#include "formats/jobs/solving.h"

namespace flipbook {

/// Solves a game that records a theoretical score, and adds a finding if that score is wrong.
void check_theoretical(const Games& games, const Game& game, const Solving& solving, FindingList& found);

}  // namespace flipbook
