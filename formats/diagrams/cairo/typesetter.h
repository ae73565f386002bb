#pragma once

#include <memory>
#include <vector>

#include "formats/diagrams/cairo/library.h"
#include "formats/diagrams/drawing.h"

namespace flipbook::diagrams {

/// Some words, shaped in fonts that have their letters.
class Line {
 public:
  virtual ~Line() = default;
  /// In the current colour, with the start of the baseline at the origin.
  virtual void draw(cairo_t* cairo) const = 0;

  double width = 0;
  /// Perhaps, for plain text in one font: that font, and the glyphs from the start of the baseline.
  cairo_scaled_font_t* font = nullptr;
  std::vector<cairo_glyph_t> glyphs;
};

/// Pango, or on Windows the system's Uniscribe.
class Typesetter {
 public:
  virtual ~Typesetter() = default;
  virtual std::unique_ptr<Line> set(const Words& words) = 0;
};

std::unique_ptr<Typesetter> make_typesetter(const cairo_font_options_t* options);

}  // namespace flipbook::diagrams
