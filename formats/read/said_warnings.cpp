#include "formats/read/said_warnings.h"

namespace flipbook {

bool SaidWarnings::is_repeat(const Problem& problem) {
  // A file with more wordings than this does not repeat them much.
  constexpr std::size_t most_remembered = 4096;
  if (!problem.is_said_once) return false;
  if (said_.contains(problem.message)) return true;
  if (said_.size() < most_remembered) said_.emplace(problem.message);
  return false;
}

void SaidWarnings::drop_repeats(Batch& batch) {
  if (!batch.may_repeat_warnings) return;
  std::vector<Problem> kept;
  for (Record& record : batch.records) {
    kept.clear();
    for (const Problem& problem : record.details->problems) {
      if (!is_repeat(problem)) kept.push_back(problem);
    }
    if (kept.size() == record.details->problems.size()) continue;
    Details* details = batch.arena.keep_one(*record.details);
    details->problems = batch.arena.keep_all<Problem>(kept);
    record.details = details;
  }
}

}  // namespace flipbook
