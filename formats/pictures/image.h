#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace flipbook::pictures {

/// In pixels from the top left corner of the first pixel.
struct Point {
  float x = 0;
  float y = 0;

  float length() const { return std::sqrt(dot(*this, *this)); }
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
  friend float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
  /// Positive if `b` is clockwise of `a`.
  friend float cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
};

/// In shades of grey, row by row.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;

  Image() = default;
  Image(int across, int down)
      : width(across), height(down), pixels(static_cast<std::size_t>(across) * static_cast<std::size_t>(down)) {}

  std::uint8_t* row(int y) { return pixels.data() + static_cast<std::ptrdiff_t>(y) * width; }
  const std::uint8_t* row(int y) const { return pixels.data() + static_cast<std::ptrdiff_t>(y) * width; }
  /// How far inside the nearest edge a point lies; negative outside.
  float depth_of(Point point) const {
    return std::min({point.x, point.y, static_cast<float>(width) - point.x, static_cast<float>(height) - point.y});
  }
};

/// The four corners of a square, as a picture shows it.
struct Quad {
  Point top_left, top_right, bottom_left, bottom_right;

  /// From 0 to 1 within the square.
  Point at(float across, float down) const {
    const Point top = top_left + (top_right - top_left) * across;
    return top + (bottom_left + (bottom_right - bottom_left) * across - top) * down;
  }
  Point middle() const { return at(0.5F, 0.5F); }
  bool contains(Point point) const {
    const auto is_right_of = [&](Point from, Point to) { return cross(to - from, point - from) > 0; };
    const bool side = is_right_of(top_left, top_right);
    return is_right_of(top_right, bottom_right) == side && is_right_of(bottom_right, bottom_left) == side &&
           is_right_of(bottom_left, top_left) == side;
  }
  /// Whether two boards share more than their rims.
  bool overlaps(const Quad& other) const;
  float side() const { return std::sqrt(std::abs(cross(bottom_right - top_left, bottom_left - top_right)) / 2); }
};

/// An image, and ever smaller copies of it.
class Pyramid {
 public:
  explicit Pyramid(Image image);

  /// Each has half the width of the one before.
  const std::vector<Image>& levels() const { return levels_; }
  /// The square seen straight on, `side` pixels wide and with `border` more all round.
  Image cut_out(const Quad& square, int side, int border) const;

 private:
  std::vector<Image> levels_;
};

/// What the networks take for each shade, so that a shadow changes no contrast.
std::array<float, 256> shade_logarithms();

Image doubled(const Image& image);

}  // namespace flipbook::pictures
