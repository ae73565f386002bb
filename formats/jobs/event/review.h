#pragma once

#include "formats/diagrams/pictures.h"
#include "formats/jobs/event/event_folder.h"
#include "formats/tables/table.h"

namespace flipbook {

struct ReviewEventOptions {
  /// Besides a table's styles, the format may be text, or pdf for the sheets to pull.
  TableOptions table;
  bool shows_settled = false;
  diagrams::Paper paper = diagrams::a4_paper;
};

/// Writes the open questions of the job's folder, and returns how many of them block.
std::size_t review_event(Job& job, ReviewEventOptions options);

/// Records a ruling in the job's folder, or takes one back if the answer is `undo`. Returns what it did, in words.
/// Throws a `UsageError` for an unknown question or answer.
std::string settle_question(Job& job, std::string id, const std::string& answer);

}  // namespace flipbook
