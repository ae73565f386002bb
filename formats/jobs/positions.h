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
  /// Also the legal part of a faulty game.
  bool keeps_invalid = false;
  /// Also the position after each game's last legal move.
  bool adds_final = false;
  /// If set, it gets the rows of the .npy array, and nothing is written.
  std::function<void(std::string_view rows)> take_rows;
};

/// Writes the position before each move of each legal 8×8 game.
void write_positions(Job& job, PositionOptions options);

}  // namespace flipbook
