#pragma once

#include "formats/read/input_block.h"

namespace flipbook::web {

/// For `ReadOptions::parse`. Most requests read all the files, and one picture takes as long as an archive does.
void parse_remembering_pictures(const InputBlock& input, Batch& batch);

}  // namespace flipbook::web
