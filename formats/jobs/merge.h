#pragma once

#include "formats/jobs/job.h"
#include "formats/write/game_writer.h"

namespace flipbook {

struct MergeOptions {
  WriteOptions output;
  /// Where to list the conflicts, in the columns of `diff`.
  std::string conflicts_path;
};

struct MergeSummary {
  std::uint64_t games = 0;
  /// The copies that became part of an earlier game.
  std::uint64_t merged = 0;
  std::uint64_t conflicts = 0;
  /// Later copies that were cut short or faulty, and so did not replace the earlier moves.
  std::uint64_t fragments = 0;
  /// Pairs of games that may be one, and were both kept; and where the first pair is.
  std::uint64_t doubts = 0;
  std::string first_doubt;
};

/// Writes each game of the job's paths once. Each path is a collection, and where two disagree the later one wins.
MergeSummary merge_collections(Job& job, MergeOptions options);

}  // namespace flipbook
