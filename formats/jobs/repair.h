#pragma once

#include "core/analysis/repair/repair.h"
#include "formats/jobs/job.h"
#include "formats/tables/table.h"
#include "formats/write/game_writer.h"

namespace flipbook {

struct RepairJobOptions {
  RepairOptions search;
  /// The official results, which count in the place of the games' own.
  std::string results_path;
  /// Where to write all the games, each corrected if one suggestion is clearly the best.
  std::optional<WriteOptions> output;
  /// Where to list the suggestions. Without it, they follow each game's findings as text.
  std::optional<TableOptions> table;
  Palette palette;
};

struct RepairSummary {
  std::uint64_t faulty = 0;
  /// Those with a correction that is clearly the best.
  std::uint64_t clear = 0;
  /// The games with an error and no such correction.
  std::uint64_t errors_left = 0;
};

RepairSummary repair_games(Job& job, const RepairJobOptions& options);

}  // namespace flipbook
