#pragma once

#include "core/record/batch.h"

namespace flipbook {

/// Marks the records that come from a program with a known fault, in whatever format they are by now.
void mark_quirks(Batch& batch);

}  // namespace flipbook
