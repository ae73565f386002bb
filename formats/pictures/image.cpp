#include "formats/pictures/image.h"

#include <algorithm>

namespace flipbook::pictures {
namespace {

/// A board that fills such an image has squares that are still small enough to be found, even if it is blurred.
constexpr int smallest_level = 200;

Image halved(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  for (int y = 0, width = half.width; y < half.height; ++y) {
    const std::uint8_t* above = image.row(2 * y);
    const std::uint8_t* below = image.row(2 * y + 1);
    std::uint8_t* row = half.row(y);
    for (int x = 0; x < width; ++x)
      row[x] = static_cast<std::uint8_t>((above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1] + 2) / 4);
  }
  return half;
}

/// Beyond the image, its edge goes on.
std::uint8_t shade_at(const Image& image, Point point) {
  const float x = std::clamp(point.x - 0.5F, 0.F, static_cast<float>(image.width - 1));
  const float y = std::clamp(point.y - 0.5F, 0.F, static_cast<float>(image.height - 1));
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const auto along = [&](int row) {
    const float first = image.row(row)[left];
    const float second = image.row(row)[std::min(left + 1, image.width - 1)];
    return first + (second - first) * (x - static_cast<float>(left));
  };
  const float above = along(top);
  return static_cast<std::uint8_t>(above + (along(std::min(top + 1, image.height - 1)) - above) *
                                               (y - static_cast<float>(top)));
}

}  // namespace

bool Quad::overlaps(const Quad& other) const {
  constexpr std::array<float, 3> places{0.1F, 0.5F, 0.9F};
  for (const float across : places) {
    for (const float down : places) {
      if (contains(other.at(across, down)) || other.contains(at(across, down))) return true;
    }
  }
  return false;
}

Pyramid::Pyramid(Image image) {
  levels_.push_back(std::move(image));
  while (std::min(levels_.back().width, levels_.back().height) > smallest_level)
    levels_.push_back(halved(levels_.back()));
}

Image Pyramid::cut_out(const Quad& square, int side, int border) const {
  const auto wanted = static_cast<float>(side);
  std::size_t level = 0;
  float scale = 1;
  while (level + 1 < levels_.size() && square.side() * scale >= 2 * wanted) ++level, scale /= 2;
  const auto place = [&](int pixel) { return (static_cast<float>(pixel - border) + 0.5F) / wanted; };
  Image image(side + 2 * border, side + 2 * border);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      image.row(y)[x] = shade_at(levels_[level], square.at(place(x), place(y)) * scale);
  }
  return image;
}

std::array<float, 256> shade_logarithms() {
  std::array<float, 256> logarithms{};
  for (std::size_t shade = 0; shade < logarithms.size(); ++shade)
    logarithms[shade] = static_cast<float>(std::log(static_cast<double>(shade) + 16) - 5);
  return logarithms;
}

Image doubled(const Image& image) {
  Image larger(2 * image.width, 2 * image.height);
  for (int y = 0; y < larger.height; ++y) {
    for (int x = 0; x < larger.width; ++x)
      larger.row(y)[x] = shade_at(image, Point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * 0.5F);
  }
  return larger;
}

}  // namespace flipbook::pictures
