#pragma once

#include <memory>

#include "formats/io/source.h"

namespace flipbook {

/// Reads a slow source into a scratch file on a thread of its own, until somebody starts to read the result. So a
/// folder's next compressed files are unpacked while an earlier one is.
std::unique_ptr<Source> read_ahead(std::unique_ptr<Source> source);

}  // namespace flipbook
