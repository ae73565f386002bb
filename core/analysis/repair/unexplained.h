#pragma once

// The rival of every correction: that from some move on, the transcript is not the game with a few slips in it.

#include "core/analysis/repair/search.h"

namespace flipbook::repair {

/// How many times likelier than `game` it is that the transcript follows it up to some move, and from there on has
/// the moves in no order, or those of another game.
double odds_of_unexplained(const Candidate& game, const Transcript& transcript);

}  // namespace flipbook::repair
