#pragma once

#include "core/base/limits.h"
#include "formats/jobs/job.h"
#include "formats/write/game_writer.h"

namespace flipbook {

struct GenerateOptions {
  static constexpr std::int64_t most_games = 1'000'000'000'000;

  /// From the usual start; or from each of the job's games, if it has any input.
  std::uint64_t count = 0;
  std::uint64_t seed = 0;
  /// The most moves of a game, those of its start among them.
  int length = limits::plies;
};

/// A reading that gives the random games. The job's filters choose among its input's games or, if it has no input,
/// among the random ones.
ReadOptions random_reading(Job& job, const GenerateOptions& options);

void generate_games(Job& job, const GenerateOptions& options, const WriteOptions& output);

}  // namespace flipbook
