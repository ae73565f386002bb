#pragma once

#include "formats/jobs/job.h"
#include "formats/jobs/solving.h"
#include "formats/tables/table.h"

namespace flipbook {

/// A row for each game, with the value of its endgame. `wants_only_winner` is several times quicker.
void solve_games(Job& job, const Solving& settings, bool wants_only_winner, TableOptions options);
/// A row for each endgame move, with what it cost.
void list_mistakes(Job& job, const Solving& settings, const TableOptions& options);

}  // namespace flipbook
