#pragma once

// From what each square of a pictured sheet looks like to what is written there. The numbers must make a legal game,
// and the move model knows which games are likely, so most doubts about single squares vanish. docs/pictures.md has
// more.

#include <array>
#include <vector>

#include "core/analysis/repair/move_model.h"
#include "core/record/record.h"

namespace flipbook {

/// How unlike each number a square looks, as a `repair::Cost` above that of the likeliest. 0 is no number.
using Looks = std::array<repair::Cost, 100>;

/// For each number, on a square that has no ink at all.
constexpr repair::Cost impossible_look = 300;

struct Doubt {
  Square square;
  /// The likeliest first. 0 is no number.
  std::vector<int> readings;
};

struct SheetReading {
  /// The likeliest reading. It has the writer's slips.
  Sheet sheet;
  /// Empty if that reading is sure.
  std::vector<Doubt> doubts;
  /// The places where the sheet departs from the nearest legal game.
  int slips = 0;
  /// Whether that game has reached its end.
  bool is_over = true;
};

/// `squares` go by `Square::index`. Pure and repeatable.
SheetReading read_sheet(const std::array<Looks, 64>& squares);

}  // namespace flipbook
