#pragma once

#include <string_view>

#include "core/record/batch.h"
#include "formats/records/syntax/numbered_squares.h"

namespace flipbook {

/// Adds the moves of a value that is there to hold them, as squares or as numbers. Text that yields none is an error.
void read_move_value(std::string_view value, RecordBuilder& builder, std::optional<Numbering> numbering = {});

}  // namespace flipbook
