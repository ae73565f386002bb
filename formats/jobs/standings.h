#pragma once

#include "core/tournament/standings.h"
#include "formats/diagrams/pictures.h"
#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

/// From the job's games, a results list among them or at `results_path`, or both; the list then counts. The job's
/// filter on rounds picks the rounds, unless the rules do.
Standings work_out_standings(Job& job, const std::string& results_path, StandingRules rules);

struct StandingsOptions {
  StandingRules rules;
  std::string results_path;
  /// For a table. A page and a PDF have both.
  bool is_crosstable = false;
  /// Besides a table's styles, the format may be html or pdf.
  TableOptions table;
  diagrams::PageOptions pages;
};

void write_standings(Job& job, StandingsOptions options);

}  // namespace flipbook
