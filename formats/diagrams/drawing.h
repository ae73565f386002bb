#pragma once

// A diagram as circles, paths and words: all that the renderers of pictures need to know.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/diagrams/diagram.h"
#include "formats/diagrams/theme.h"

namespace flipbook::diagrams {

/// From the top left corner.
struct Point {
  int x = 0;
  int y = 0;
};

struct Paint {
  std::optional<Rgb> fill;
  std::optional<Rgb> stroke;
  int stroke_width = 0;

  friend bool operator==(const Paint&, const Paint&) = default;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Font {
  Rgb colour;
  int size = 0;
  Anchor anchor = Anchor::start;
  bool bold = false;

  friend bool operator==(const Font&, const Font&) = default;
};

struct Circle {
  Paint paint;
  Point centre;
  int radius = 0;
};

/// Straight lines from point to point.
struct Path {
  Paint paint;
  std::vector<Point> points;
  bool closed = false;
};

struct Words {
  Font font;
  /// On the baseline.
  Point place;
  /// Printable, and judged to fit `room`. A renderer that can measure it makes sure.
  std::string text;
  int room = 0;
};

using Figure = std::variant<Circle, Path, Words>;

struct Drawing {
  int width = 0;
  int height = 0;
  std::string title;
  /// From the back to the front; the first is the paper.
  std::vector<Figure> figures;

  /// The height of a picture that is `picture_width` wide.
  int height_at(int picture_width) const { return (height * picture_width + width / 2) / width; }
};

/// Boards of every shape come out equally large.
Drawing lay_out(const Diagram& diagram, const Theme& theme);

/// Text in smaller type if it is too wide for `room`, and cut short if that is not enough.
Words fitted(Font font, Point place, std::string_view text, int room);

}  // namespace flipbook::diagrams
