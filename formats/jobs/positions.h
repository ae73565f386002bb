#pragma once

#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

struct PositionOptions {
  enum class Images : std::uint8_t { own, canonical, all };

  /// Besides a table's styles, the format may be obf or npy.
  TableOptions table;
  /// Empty for all.
  Ranges empties;
  Images images = Images::own;
  bool is_unique = false;
};

/// Writes the position before each move of each legal 8×8 game.
void write_positions(Job& job, PositionOptions options);

}  // namespace flipbook
