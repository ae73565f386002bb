#pragma once

#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

/// Compares the two collections that are the job's paths, and returns whether they differ. Besides a table's styles,
/// the format may be text: the report that a terminal gets.
bool diff_collections(Job& job, TableOptions options);

}  // namespace flipbook
