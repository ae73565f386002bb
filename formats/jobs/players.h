#pragma once

#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

/// Writes a row for each spelling of a name, with the name that it probably stands for.
void list_players(Job& job, const TableOptions& options, bool only_with_same_as = false);

}  // namespace flipbook
