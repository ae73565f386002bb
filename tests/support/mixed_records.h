#pragma once

#include "tests/support/games.h"

namespace flipbook::test {

/// Lines of JSON: games, short games, resignations, losses on time, byes, forfeits and results without moves, among few
/// players and often with the same moves. No two have the same event, day and round.
std::vector<std::string> mixed_records(Random& random, int count);

}  // namespace flipbook::test
