#pragma once

// The outputs that need Cairo, Pango and giflib. In a build without them, the functions are not defined.
// Each throws `Failure` if the libraries cannot be loaded.

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "formats/diagrams/drawing.h"
#include "formats/system/buffer.h"

namespace flipbook::diagrams {

constexpr bool has_drawing_libraries = FLIPBOOK_DRAWING != 0;

/// Widths in pixels. The widest PNG takes 340 MB to draw.
constexpr int narrowest_picture = 32;
constexpr int widest_picture = 8192;
constexpr int widest_gif = 2048;

/// Finds out before any work is done whether the libraries are there.
void load_drawing_libraries();

void write_png(Buffer& out, const Drawing& drawing, int width);

/// An animation that repeats, of drawings of one size in the theme's colours. The last frame stays longer.
void write_gif(Buffer& out, std::span<const Drawing> frames, const Theme& theme, int width, int milliseconds);

/// In points.
struct Paper {
  double width;
  double height;
};

constexpr Paper a4_paper{595.276, 841.89};
constexpr Paper letter_paper{612, 792};

struct PageOptions {
  /// 2, 4, 6 or 12; or 1 for pages that are cut to the drawing, without a heading or a number.
  int per_page = 6;
  Paper paper = a4_paper;
  std::string heading;
};

/// A PDF, handed over page by page.
class Bulletin {
 public:
  virtual ~Bulletin() = default;
  virtual void add(const Drawing& drawing) = 0;
  virtual void finish() = 0;
  /// The next drawings start a new row, under this heading.
  virtual void start_section(std::string_view /*heading*/) {}
  /// Adds a drawing as wide as the paper, in tenths of a point, below the last. `heads` goes above it if it
  /// `starts_table` or a page.
  virtual void add_strip(const Drawing& /*strip*/, const Drawing* /*heads*/, bool /*starts_table*/) {}
};

std::unique_ptr<Bulletin> start_bulletin(PageOptions options, std::function<void(std::string_view)> write);

}  // namespace flipbook::diagrams
