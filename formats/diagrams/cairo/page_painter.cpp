// Cairo spends its time on a PDF in each operation, and in printing each number. So figures that look alike become one
// operation, and a disc, which as curves has 26 numbers, becomes the round end of a line with 4.

#include <algorithm>
#include <utility>

#include "formats/diagrams/cairo/painter.h"

namespace flipbook::diagrams {
namespace {

/// The figures at the start that are of this kind and pass the test.
template <class Kind, class Test>
std::span<const Figure> leading(std::span<const Figure> figures, Test test) {
  const auto end = std::ranges::find_if_not(figures, [&](const Figure& figure) {
    const Kind* kind = std::get_if<Kind>(&figure);
    return kind != nullptr && test(*kind);
  });
  return {figures.begin(), end};
}

}  // namespace

void Painter::paint_page(std::span<const Figure> figures, Placement placement) {
  place(placement);
  while (!figures.empty()) {
    const std::size_t drawn =
        std::visit([&](const auto& first) { return draw_alike(first, figures); }, figures.front());
    figures = figures.subspan(drawn);
  }
  library_.cairo_restore(cairo_.get());
  require_success(library_.cairo_status(cairo_.get()));
}

std::size_t Painter::draw_alike(const Circle& first, std::span<const Figure> figures) {
  const Paint& paint = first.paint;
  if (!paint.fill) return draw(first), 1;
  const auto circles = leading<Circle>(
      figures, [&](const Circle& circle) { return circle.paint == paint && circle.radius == first.radius; });
  const int rim = paint.stroke ? paint.stroke_width : 0;
  if (paint.stroke) draw_dots(circles, *paint.stroke, 2 * first.radius + rim);
  if (paint.fill != paint.stroke) draw_dots(circles, *paint.fill, 2 * first.radius - rim);
  return circles.size();
}

void Painter::draw_dots(std::span<const Figure> circles, Rgb colour, double diameter) {
  // Too short to be seen, but not every viewer draws a line of no length.
  constexpr double half_length = 0.05;
  // In points. Cairo uses it only to find the bounds of the round ends; the viewer draws them exactly.
  constexpr double tolerance = 0.5;
  library_.cairo_save(cairo_.get());
  for (const Figure& figure : circles) {
    const Point centre = std::get<Circle>(figure).centre;
    library_.cairo_move_to(cairo_.get(), centre.x - half_length, centre.y);
    library_.cairo_line_to(cairo_.get(), centre.x + half_length, centre.y);
  }
  set_colour(colour);
  library_.cairo_set_tolerance(cairo_.get(), tolerance);
  library_.cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  library_.cairo_set_line_width(cairo_.get(), diameter);
  library_.cairo_stroke(cairo_.get());
  library_.cairo_restore(cairo_.get());
}

std::size_t Painter::draw_alike(const Path& first, std::span<const Figure> figures) {
  if (first.paint.fill || first.closed) return draw(first), 1;
  const auto lines =
      leading<Path>(figures, [&](const Path& path) { return path.paint == first.paint && !path.closed; });
  for (const Figure& figure : lines) {
    const std::vector<Point>& points = std::get<Path>(figure).points;
    for (const Point& point : points)
      (&point == points.data() ? library_.cairo_move_to : library_.cairo_line_to)(cairo_.get(), point.x, point.y);
  }
  apply(first.paint);
  return lines.size();
}

std::size_t Painter::draw_alike(const Words& first, std::span<const Figure> figures) {
  cairo_scaled_font_t* const font = line_of(first).font;
  std::vector<cairo_glyph_t> glyphs;
  std::size_t drawn = 0;
  for (; font != nullptr && drawn < figures.size(); ++drawn) {
    const Words* words = std::get_if<Words>(&figures[drawn]);
    if (words == nullptr || words->font != first.font) break;
    const Line& line = line_of(*words);
    if (line.font != font || line.width > words->room) break;
    const double x = words->place.x + start_of(*words, line);
    for (const cairo_glyph_t& glyph : line.glyphs)
      glyphs.push_back({glyph.index, x + glyph.x, words->place.y + glyph.y});
  }
  if (drawn == 0) return draw(first), 1;
  set_colour(first.font.colour);
  library_.cairo_set_scaled_font(cairo_.get(), font);
  library_.cairo_show_glyphs(cairo_.get(), glyphs.data(), static_cast<int>(glyphs.size()));
  return drawn;
}

}  // namespace flipbook::diagrams
