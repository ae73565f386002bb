#include "formats/pictures/blurred_boards.h"

#include <algorithm>
#include <utility>

#include "formats/pictures/network.h"

namespace flipbook::pictures {
namespace {

/// The network knows squares of 9 to 24 pixels, and answers for blocks of so many pixels a side.
constexpr int blur_block = 8;
/// A board that shows only in a larger copy would be under a tenth of the picture's width.
constexpr std::size_t most_pixels_for_blur = 1'000'000;
/// What a board covers, with the smallest squares and with the largest.
constexpr std::size_t fewest_blocks = 50;
constexpr std::size_t most_blocks = 900;
/// How sure the network must be, on average. What runs out of the picture is more often a speckled desk.
constexpr float least_mean_log_odds = 3;
constexpr float least_mean_log_odds_of_many = 2;
constexpr std::size_t many_blocks = 300;
constexpr float least_mean_log_odds_at_rim = 4.5F;

/// Of the 9 numbers around each in its row. Rows become columns, so twice gives the mean of 9×9.
std::vector<float> turned_means(const std::vector<float>& numbers, int width) {
  constexpr int reach = 4;
  const int height = static_cast<int>(numbers.size()) / width;
  std::vector<float> means(numbers.size());
  for (int y = 0; y < height; ++y) {
    const auto at = [&, row = numbers.begin() + std::ptrdiff_t{y} * width](int x) {
      return row[std::clamp(x, 0, width - 1)];
    };
    float sum = 0;
    for (int x = -reach; x < reach; ++x) sum += at(x);
    for (int x = 0; x < width; sum -= at(x++ - reach)) {
      sum += at(x + reach);
      means.begin()[std::ptrdiff_t{x} * height + y] = sum / (2 * reach + 1);
    }
  }
  return means;
}

/// Each pixel against those around it, so that faint marks show as well as strong ones.
Planes blur_answers_for(const Image& image) {
  static const Network network{
#include "formats/pictures/blur_weights.inc"
  };
  constexpr float noise_floor = 0.01F;
  const auto local_means = [&](const std::vector<float>& numbers) {
    return turned_means(turned_means(numbers, image.width), image.height);
  };
  std::vector<float> marks(image.pixels.size());
  std::ranges::transform(image.pixels, marks.begin(),
                         [logarithms = shade_logarithms()](std::uint8_t shade) { return logarithms[shade]; });
  std::ranges::transform(marks, local_means(marks), marks.begin(), std::minus{});
  std::vector<float> strengths(marks.size());
  std::ranges::transform(marks, strengths.begin(), [](float mark) { return std::abs(mark); });
  strengths = local_means(strengths);
  Planes input = network.input(1, image.height, image.width);
  std::size_t pixel = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, ++pixel) *input.at(0, y, x) = marks[pixel] / (strengths[pixel] + noise_floor);
  }
  return network.run(std::move(input));
}

/// Blocks that touch, and that each seem part of a blurred board.
struct Patch {
  std::vector<std::pair<int, int>> blocks;
  float log_odds = 0;
  bool reaches_rim = false;

  /// Takes its blocks out of the answers.
  Patch(Planes& answers, int column, int row) {
    const auto take = [&](int x, int y) {
      const bool is_outside = std::min({x, y, answers.size().width - 1 - x, answers.size().height - 1 - y}) < 0;
      reaches_rim = reaches_rim || is_outside;
      if (is_outside || *answers.at(0, y, x) <= 0) return;
      log_odds += std::exchange(*answers.at(0, y, x), 0.F);
      blocks.emplace_back(x, y);
    };
    take(column, row);
    for (std::size_t done = 0; done < blocks.size();) {
      const auto [x, y] = blocks[done++];
      take(x - 1, y), take(x + 1, y), take(x, y - 1), take(x, y + 1);
    }
  }

  bool is_board() const {
    const float least = reaches_rim                    ? least_mean_log_odds_at_rim
                        : blocks.size() >= many_blocks ? least_mean_log_odds_of_many
                                                       : least_mean_log_odds;
    return blocks.size() >= fewest_blocks && blocks.size() <= most_blocks &&
           log_odds >= least * static_cast<float>(blocks.size());
  }

  /// An upright square of the same middle and area.
  Quad outline(float block) const {
    const auto count = static_cast<float>(blocks.size());
    Point middle;
    for (const auto& [x, y] : blocks)
      middle = middle + Point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * (block / count);
    const float half = std::sqrt(count) * block / 2;
    return {middle + Point{-half, -half}, middle + Point{half, -half}, middle + Point{-half, half},
            middle + Point{half, half}};
  }
};

void add_blurred_boards(const Image& copy, float scale, std::vector<Quad>& outlines) {
  Planes answers = blur_answers_for(copy);
  for (int y = 0; y < answers.size().height; ++y) {
    for (int x = 0; x < answers.size().width; ++x) {
      if (const Patch patch(answers, x, y); patch.is_board()) outlines.push_back(patch.outline(blur_block * scale));
    }
  }
}

}  // namespace

std::vector<Quad> find_blurred_boards(const Pyramid& picture) {
  std::vector<Quad> outlines;
  for (std::size_t level = picture.levels().size();
       level-- > 0 && picture.levels()[level].pixels.size() <= most_pixels_for_blur;)
    add_blurred_boards(picture.levels()[level], static_cast<float>(1 << level), outlines);
  return outlines;
}

}  // namespace flipbook::pictures
