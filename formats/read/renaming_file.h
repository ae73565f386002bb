#pragma once

#include <string>

#include "core/query/renaming.h"
#include "formats/encoding/encoding.h"

namespace flipbook {

/// Reads a table with the columns `player` and `same_as`: TSV, CSV as any spreadsheet saves it, or JSON Lines.
Renaming read_renaming(const std::string& path, const TakeNote& take_note = {});

}  // namespace flipbook
