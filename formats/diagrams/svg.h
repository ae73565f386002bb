#pragma once

#include "formats/diagrams/drawing.h"
#include "formats/system/buffer.h"

namespace flipbook::diagrams {

/// A whole file. `width` is the size in pixels at which it is shown unless a page says otherwise.
void write_svg(Buffer& out, const Drawing& drawing, int width);

}  // namespace flipbook::diagrams
