#pragma once

#include "core/replay/game.h"
#include "formats/tables/position_row.h"

namespace flipbook {

/// Gives a row what its record says of the game that it came from, if `positions` wrote that record.
void restore_origin(const Record& record, PositionRow& row);

}  // namespace flipbook
