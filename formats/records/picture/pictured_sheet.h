#pragma once

#include "core/analysis/repair/sheet_reading.h"
#include "core/record/batch.h"

namespace flipbook::picture_records {

/// Gives the record in hand its moves and their faults. `path` is that of a picture with no other board, or empty: its
/// name may be a caption.
void add_reading(const SheetReading& reading, std::string_view path, RecordBuilder& builder);

}  // namespace flipbook::picture_records
