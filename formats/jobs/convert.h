#pragma once

#include "formats/jobs/job.h"
#include "formats/jobs/solving.h"
#include "formats/write/game_writer.h"

namespace flipbook {

struct ConvertOptions {
  WriteOptions output;
  /// Fills in the theoretical score and, where the format has evaluations, each endgame move's exact value.
  bool solves = false;
  Solving solving;
  /// The official results, which fill in each game's event, date, round and colours; empty for none.
  std::string results_path;
  /// The players get the list's names. For a format that looks names up or lists them, they always do.
  bool takes_listed_names = false;
};

WriteSummary convert_games(Job& job, const ConvertOptions& options);

/// Gives the writer every game of the reading, solved if that is asked for. The caller finishes it.
void write_games(Job& job, ReadOptions reading, GameWriter& writer, std::optional<Solving> solving = std::nullopt);

}  // namespace flipbook
