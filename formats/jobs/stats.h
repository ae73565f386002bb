#pragma once

#include "core/analysis/move_tree.h"
#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

struct StatsOptions {
  /// Besides a table's styles, the format may be html.
  TableOptions table;
  /// Without either, it is the summary, or on a page every table.
  std::optional<Grouping> grouping;
  std::optional<Board> tree;
  /// With these, the tree has a `line` for each move, which starts with `tree_moves`.
  std::optional<MoveTree::Limits> tree_limits;
  std::string tree_moves;
  /// The input is not games, but tables that were written as jsonl.
  bool merges = false;
  /// Null for the well-known ones.
  const Openings* openings = nullptr;
};

void write_statistics(Job& job, StatsOptions options);

}  // namespace flipbook
