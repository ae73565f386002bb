#pragma once

#include "formats/jobs/job.h"
#include "formats/jobs/solving.h"

namespace flipbook {

struct CheckOptions {
  /// Also compare the games with each other.
  bool is_tournament = false;
  /// Also solve each game that records a theoretical score.
  bool checks_theoretical = false;
  Solving solving;
  /// The official results to compare the games with; empty for none.
  std::string results_path;
};

/// The observer gets the findings, and the job's tally counts them.
void check_games(Job& job, const CheckOptions& settings = {});

}  // namespace flipbook
