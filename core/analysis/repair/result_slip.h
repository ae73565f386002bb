#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/repair/move_model.h"
#include "core/analysis/repair/repair.h"

namespace flipbook::repair {

/// One way in which a written result came to differ from the board's.
struct ResultSlip {
  ResultReading reading = ResultReading::miscounted;
  /// The board's result, in the form of the written one; after a loss on time, the written one itself.
  WrittenResult corrected;
  Cost cost = 0;
  /// It accounts for every disc of the difference.
  bool is_exact = true;
  /// The written winner is not the board's.
  bool disputes_winner = false;
};

/// Every reading, the likeliest first. None if the result agrees with the finished board.
std::vector<ResultSlip> result_slips(const WrittenResult& written, Score discs);
/// Whether the result is one that rules give for a win on time, on this board.
bool is_time_score(const WrittenResult& written, Score discs);
/// For a game that stops before its end: none unless the result names a winner.
std::optional<ResultSlip> unmarked_stop(const WrittenResult& written);
std::string describe(const ResultSlip& slip, const WrittenResult& written);

}  // namespace flipbook::repair
