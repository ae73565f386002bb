#include "formats/diagrams/cairo/painter.h"

#include <algorithm>
#include <numbers>

namespace flipbook::diagrams {

Painter::Painter(cairo_surface_t* surface) : cairo_(library_.cairo_create(surface)) {
  require_success(library_.cairo_status(cairo_.get()));
  // Without hinting, text keeps its proportions at every size, and does not depend on the desktop's settings.
  const Owned<cairo_font_options_t, &DrawingLibrary::cairo_font_options_destroy> options(
      library_.cairo_font_options_create());
  library_.cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  library_.cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  library_.cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  typesetter_ = make_typesetter(options.get());
}

void Painter::place(Placement placement) {
  constexpr std::size_t most_lines = 2048;
  if (lines_.size() >= most_lines) lines_.clear();
  library_.cairo_save(cairo_.get());
  library_.cairo_translate(cairo_.get(), placement.x, placement.y);
  library_.cairo_scale(cairo_.get(), placement.x_scale, placement.y_scale);
}

void Painter::paint(std::span<const Figure> figures, Placement placement) {
  place(placement);
  for (const Figure& figure : figures) std::visit([this](const auto& kind) { draw(kind); }, figure);
  library_.cairo_restore(cairo_.get());
  require_success(library_.cairo_status(cairo_.get()));
}

void Painter::end_page() { library_.cairo_show_page(cairo_.get()); }

void Painter::draw(const Circle& circle) {
  library_.cairo_arc(cairo_.get(), circle.centre.x, circle.centre.y, circle.radius, 0, 2 * std::numbers::pi);
  apply(circle.paint);
}

void Painter::draw(const Path& path) {
  for (const Point& point : path.points) library_.cairo_line_to(cairo_.get(), point.x, point.y);
  if (path.closed) library_.cairo_close_path(cairo_.get());
  apply(path.paint);
}

void Painter::draw(const Words& words) {
  const Line& line = line_of(words);
  library_.cairo_save(cairo_.get());
  library_.cairo_translate(cairo_.get(), words.place.x, words.place.y);
  if (line.width > words.room) library_.cairo_scale(cairo_.get(), words.room / line.width, 1);
  library_.cairo_translate(cairo_.get(), start_of(words, line), 0);
  set_colour(words.font.colour);
  line.draw(cairo_.get());
  library_.cairo_new_path(cairo_.get());
  library_.cairo_restore(cairo_.get());
}

void Painter::apply(const Paint& paint) {
  if (paint.fill) {
    set_colour(*paint.fill);
    library_.cairo_fill_preserve(cairo_.get());
  }
  if (paint.stroke) {
    set_colour(*paint.stroke);
    library_.cairo_set_line_width(cairo_.get(), paint.stroke_width);
    library_.cairo_stroke(cairo_.get());
  }
  library_.cairo_new_path(cairo_.get());
}

void Painter::set_colour(Rgb colour) {
  library_.cairo_set_source_rgb(cairo_.get(), colour.red() / 255.0, colour.green() / 255.0, colour.blue() / 255.0);
}

double Painter::start_of(const Words& words, const Line& line) {
  const Anchor anchor = words.font.anchor;
  return anchor == Anchor::start ? 0 : anchor == Anchor::end ? -line.width : -line.width / 2;
}

const Line& Painter::line_of(const Words& words) {
  std::unique_ptr<Line>& line = lines_[{words.font.size, words.font.bold, words.text}];
  if (!line) line = typesetter_->set(words);
  return *line;
}

Raster::Raster(const Drawing& drawing, int width)
    : width_(width),
      height_(drawing.height_at(width)),
      surface_(drawing_library().cairo_image_surface_create(CAIRO_FORMAT_RGB24, width_, height_)),
      painter_(surface_.get()) {}

void Raster::paint(const Drawing& drawing) {
  painter_.paint(drawing.figures, {.x_scale = static_cast<double>(width_) / drawing.width,
                                   .y_scale = static_cast<double>(height_) / drawing.height});
  drawing_library().cairo_surface_flush(surface());
}

std::span<const std::uint32_t> Raster::row(int y) const {
  const DrawingLibrary& library = drawing_library();
  const unsigned char* bytes =
      library.cairo_image_surface_get_data(surface()) + y * library.cairo_image_surface_get_stride(surface());
  return {reinterpret_cast<const std::uint32_t*>(bytes), static_cast<std::size_t>(width_)};
}

}  // namespace flipbook::diagrams
