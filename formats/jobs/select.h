#pragma once

#include "core/query/sort_key.h"
#include "formats/jobs/job.h"
#include "formats/tables/table.h"
#include "formats/write/game_writer.h"

namespace flipbook {

/// The steps go in the order of these members, after the job's filters.
struct SelectOptions {
  bool is_unique = false;
  /// Where to list what `is_unique` drops.
  std::string duplicates_path;
  std::optional<std::uint64_t> sample_size;
  std::uint64_t seed = 0;
  std::vector<SortKey> sort_keys;
  /// If set, each value gets a file: the output's path is a directory, or a name with braces in it.
  const Property* split_by = nullptr;
  /// Null for the well-known ones.
  const Openings* openings = nullptr;

  /// The games go to one of these. With neither, they are only counted.
  std::optional<WriteOptions> output;
  std::optional<TableOptions> table;
};

struct SelectSummary {
  std::uint64_t games = 0;
  std::uint64_t files = 0;
  std::uint64_t duplicates = 0;
  /// The duplicates that name other players than the game that was kept.
  std::uint64_t with_other_players = 0;
};

SelectSummary select_games(Job& job, const SelectOptions& options);

}  // namespace flipbook
