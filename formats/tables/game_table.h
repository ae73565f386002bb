#pragma once

#include "core/query/property.h"
#include "formats/tables/table.h"

namespace flipbook {

/// Appends a row of a table of `game_columns`, the usual one without a call for each cell. Any thread may call this.
void write_game_row(const TableOf<GameRow>& table, const GameRow& row, Buffer& out);

}  // namespace flipbook
