#pragma once

// TikZ. A file is its start, any number of pictures and its end; LaTeX takes it by itself or through \input.

#include "formats/diagrams/drawing.h"
#include "formats/system/buffer.h"

namespace flipbook::diagrams {

void write_tex_start(Buffer& out);
void write_tex_picture(Buffer& out, const Drawing& drawing);
void write_tex_end(Buffer& out);

}  // namespace flipbook::diagrams
