#pragma once

#include "formats/jobs/solving.h"
#include "formats/stream/game_writer.h"

namespace flipbook {

struct ConvertOptions {
  WriteOptions output;
  /// Fills in the theoretical score and, where the format has evaluations, each endgame move's exact value.
  bool solves = false;
  Solving solving;
};

WriteSummary convert_games(Job& job, const ConvertOptions& options);

}  // namespace flipbook
