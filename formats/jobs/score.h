#pragma once

#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

/// Writes a table with a row of properties for each game. Null `openings` are the well-known ones.
void score_games(Job& job, const TableOptions& options, const Openings* openings = nullptr);

}  // namespace flipbook
