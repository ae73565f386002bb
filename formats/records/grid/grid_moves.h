#pragma once

#include "core/record/batch.h"
#include "formats/records/grid/grid_table.h"

namespace flipbook::grid_records {

/// Gives the record its sheet, and the moves as far as the numbers run without a fault. Reports any such fault.
void read_moves(const GridTable& table, RecordBuilder& builder);

}  // namespace flipbook::grid_records
