#include "formats/diagrams/cairo/painter.h"
#include "formats/diagrams/pictures.h"
#include "formats/system/large_pictures.h"

namespace flipbook::diagrams {

void write_png(Buffer& out, const Drawing& drawing, int width) {
  const auto turn = turn_for_picture(static_cast<std::size_t>(width) * drawing.height_at(width));
  Raster raster(drawing, width);
  raster.paint(drawing);
  require_success(drawing_library().cairo_surface_write_to_png_stream(raster.surface(), append_to_buffer, &out));
}

}  // namespace flipbook::diagrams
