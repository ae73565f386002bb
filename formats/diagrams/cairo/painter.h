#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <tuple>

#include "formats/diagrams/cairo/typesetter.h"

namespace flipbook::diagrams {

/// Where a drawing's top left corner goes on a surface, and how much it is enlarged.
struct Placement {
  double x = 0;
  double y = 0;
  double x_scale = 1;
  double y_scale = 1;
};

/// Puts figures on a Cairo surface.
class Painter {
 public:
  explicit Painter(cairo_surface_t* surface);

  void paint(std::span<const Figure> figures, Placement placement);
  /// The same picture in a few large operations, which a PDF surface writes several times faster. Circles that follow
  /// each other and look alike must not overlap.
  void paint_page(std::span<const Figure> figures, Placement placement);
  void end_page();

 private:
  void place(Placement placement);
  /// Each draws the first figure with all that follow it and look alike, and says how many that was.
  std::size_t draw_alike(const Circle& first, std::span<const Figure> figures);
  std::size_t draw_alike(const Path& first, std::span<const Figure> figures);
  std::size_t draw_alike(const Words& first, std::span<const Figure> figures);
  void draw_dots(std::span<const Figure> circles, Rgb colour, double diameter);
  static double start_of(const Words& words, const Line& line);

  void draw(const Circle& circle);
  void draw(const Path& path);
  void draw(const Words& words);
  void apply(const Paint& paint);
  void set_colour(Rgb colour);
  const Line& line_of(const Words& words);

  const DrawingLibrary& library_ = drawing_library();
  Owned<cairo_t, &DrawingLibrary::cairo_destroy> cairo_;
  std::unique_ptr<Typesetter> typesetter_;
  /// By size, boldness and text. Shaping costs more than drawing, and the same numbers come in every diagram.
  std::map<std::tuple<int, bool, std::string>, std::unique_ptr<Line>> lines_;
};

/// Pixels to draw on, `width` across and in the proportions of a drawing.
class Raster {
 public:
  Raster(const Drawing& drawing, int width);

  void paint(const Drawing& drawing);

  int width() const { return width_; }
  int height() const { return height_; }
  cairo_surface_t* surface() const { return surface_.get(); }
  /// Each pixel is 0x??RRGGBB.
  std::span<const std::uint32_t> row(int y) const;

 private:
  int width_;
  int height_;
  Surface surface_;
  Painter painter_;
};

}  // namespace flipbook::diagrams
