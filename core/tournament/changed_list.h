#pragma once

#include "core/record/owned_record.h"
#include "core/tournament/standing.h"

namespace flipbook {

/// For a list whose results were changed: takes out its ranking and its totals, and puts in what only they showed,
/// which is the tie-break and the byes. `before` are the standings of the list as it was.
void replace_totals_by_rule(std::vector<OwnedRecord>& lines, const Standings& before);

}  // namespace flipbook
