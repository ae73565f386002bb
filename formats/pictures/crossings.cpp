#include "formats/pictures/crossings.h"

#include <algorithm>
#include <array>

#include "formats/pictures/network.h"

namespace flipbook::pictures {
namespace {

/// The network answers for blocks of so many pixels a side: the odds of a crossing, and its offset in blocks.
constexpr int block_pixels = 4;
constexpr float least_log_odds = -1.2F;
/// Several dozen boards have no more.
constexpr std::size_t most_crossings = 5000;

struct Crossing {
  Point place;
  float log_odds;
};

Planes answers_for(const Image& image, int top, int bottom) {
  static const Network network{
#include "formats/pictures/crossing_weights.inc"
  };
  const std::array<float, 256> logarithms = shade_logarithms();
  // The edge goes on, so that a board which fills the picture has its corners within it.
  Planes input = network.input(1, bottom - top, image.width + 4 * block_pixels);
  for (int y = top; y < bottom; ++y) {
    const std::uint8_t* row = image.row(std::clamp(y, 0, image.height - 1));
    float* numbers = input.at(0, y - top, 0);
    for (int x = 0; x < input.size().width; ++x)
      numbers[x] = logarithms[row[std::clamp(x - 2 * block_pixels, 0, image.width - 1)]];
  }
  return network.run(std::move(input));
}

bool is_peak(const Planes& answers, int y, int x) {
  const float own = *answers.at(0, y, x);
  for (int down = -1; down <= 1; ++down) {
    for (int across = -1; across <= 1; ++across) {
      if (std::pair(*answers.at(0, y + down, x + across), 3 * down + across) > std::pair(own, 0)) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Point> find_crossings(const Image& image) {
  // In strips, to keep the network's numbers few. They overlap by what one answer depends on.
  constexpr int strip = 64 * block_pixels;
  constexpr int overlap_blocks = 5;
  constexpr int overlap = overlap_blocks * block_pixels;
  std::vector<Crossing> found;
  for (int top = -block_pixels; top < image.height + block_pixels; top += strip) {
    const Planes answers =
        answers_for(image, top - overlap, std::min(top + strip, image.height + 2 * block_pixels) + overlap);
    const Point origin{-2 * block_pixels, static_cast<float>(top - overlap)};
    for (int y = overlap_blocks; y < answers.size().height - overlap_blocks; ++y) {
      for (int x = 1; x + 1 < answers.size().width; ++x) {
        const float* answer = answers.at(0, y, x);
        if (answer[0] < least_log_odds || !is_peak(answers, y, x)) continue;
        const Point block{static_cast<float>(x) + 0.5F + answer[1], static_cast<float>(y) + 0.5F + answer[2]};
        found.push_back({origin + block * block_pixels, answer[0]});
      }
    }
  }
  std::ranges::stable_sort(found, std::greater{}, &Crossing::log_odds);
  std::vector<Point> places(std::min(found.size(), most_crossings));
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = found[i].place;
  return places;
}

}  // namespace flipbook::pictures
