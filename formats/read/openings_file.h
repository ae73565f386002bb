#pragma once

#include <string>

#include "core/analysis/openings.h"
#include "formats/encoding/encoding.h"

namespace flipbook {

/// Reads a table with an opening on each line: its moves and its name, in either order. `#` starts a remark.
/// Throws a `Failure` that names the first line which is not a name and a legal line of play.
Openings read_openings(const std::string& path, const TakeNote& take_note = {});

}  // namespace flipbook
