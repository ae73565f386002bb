#pragma once

#include <optional>
#include <string>

#include "core/analysis/repair/move_model.h"
#include "core/analysis/repair/repair.h"

namespace flipbook::repair {

/// How a written result differs from the board.
struct ResultSlip {
  WrittenResult corrected;
  bool reversed = false;
  Cost cost = 0;
};

/// Nothing if the result fits a finished game with these discs.
std::optional<ResultSlip> result_slip(const WrittenResult& written, Score discs);

std::string describe(const ResultSlip& slip, const WrittenResult& written);

}  // namespace flipbook::repair
