#include "formats/pictures/squares.h"

#include <algorithm>
#include <numeric>

#include "formats/pictures/network.h"

namespace flipbook::pictures {
namespace {

/// A cut-out, in pixels. The border shows what strays over a line.
constexpr int cut_side = 32;
constexpr int cut_border = 4;
constexpr int cut_width = cut_side + 2 * cut_border;
/// Where each of the network's answers starts.
constexpr int kind_answer = 0, tens_answer = 3, units_answer = 13, turn_answer = 23, bare_answer = 27,
              answer_count = 28;

/// Where a cut-out's edges lie, in squares.
struct Framing {
  float left, top, right, bottom;

  Quad of(const Quad& square) const {
    return {square.at(left, top), square.at(right, top), square.at(left, bottom), square.at(right, bottom)};
  }
};

constexpr std::array<Framing, 8> all_framings{{{0, 0, 1, 1},
                                               {0.06F, 0.05F, 0.94F, 0.95F},
                                               {0.05F, 0.04F, 0.99F, 1.02F},
                                               {0.01F, -0.02F, 0.95F, 0.96F},
                                               {0.1F, 0.1F, 0.9F, 0.9F},
                                               {-0.04F, 0.03F, 1.04F, 0.97F},
                                               {0.06F, -0.03F, 0.94F, 1.03F},
                                               {0.02F, 0.07F, 0.92F, 0.99F}}};

/// Without its own brightness and contrast. The floor keeps the noise of an empty square small.
void put_cut_out(const Image& cut_out, Planes& input, int image) {
  constexpr double contrast_floor = 4;
  const auto count = static_cast<double>(cut_out.pixels.size());
  const double mean = std::accumulate(cut_out.pixels.begin(), cut_out.pixels.end(), 0) / count;
  const double mean_square =
      std::inner_product(cut_out.pixels.begin(), cut_out.pixels.end(), cut_out.pixels.begin(), 0) / count;
  const double scale = 1 / (std::sqrt(std::max(mean_square - mean * mean, 0.0)) + contrast_floor);
  for (int y = 0; y < cut_width; ++y) {
    for (int x = 0; x < cut_width; ++x) *input.at(image, y, x) = static_cast<float>((cut_out.row(y)[x] - mean) * scale);
  }
}

int disc_contrast_in(const Image& cut_out) {
  // The median of eight pixels, so far from the middle.
  const auto shade_around = [&](int outer, int inner) {
    std::array<int, 8> shades{};
    for (std::size_t i = 0; i < shades.size(); ++i) {
      const auto side = [&](std::size_t bit, int away) { return cut_width / 2 + ((i & bit) != 0 ? away : -away - 1); };
      shades[i] = i < 4 ? cut_out.row(side(1, outer))[side(2, inner)] : cut_out.row(side(1, inner))[side(2, outer)];
    }
    std::ranges::sort(shades);
    return (shades[3] + shades[4]) / 2;
  };
  return shade_around(10, 3) - shade_around(13, 12);
}

template <std::size_t count>
std::array<double, count> chances_of(const float* answers) {
  std::array<double, count> chances{};
  const double most = *std::max_element(answers, answers + count);
  for (std::size_t i = 0; i < count; ++i) chances[i] = std::exp(answers[i] - most);
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= total;
  return chances;
}

SquareView view_of(const float* answers) {
  constexpr double least_odds = 1e-12;
  const auto [empty, mark, number] = chances_of<3>(answers + kind_answer);
  const auto tens = chances_of<10>(answers + tens_answer);
  const auto units = chances_of<10>(answers + units_answer);
  std::array<double, std::tuple_size_v<Looks>> chances{empty + mark};
  for (std::size_t i = 1; i < chances.size(); ++i) chances[i] = number * tens[i / 10] * units[i % 10];
  const auto best = std::ranges::max_element(chances);
  SquareView view{.kind = number > 0.5   ? SquareView::Kind::number
                          : mark > empty ? SquareView::Kind::mark
                                         : SquareView::Kind::empty,
                  .number = static_cast<int>(best - chances.begin()),
                  .chance = *best,
                  .bare_chance = 1 / (1 + std::exp(-double{answers[bare_answer]})),
                  .turn_chances = chances_of<4>(answers + turn_answer)};
  for (std::size_t i = 0; i < chances.size(); ++i)
    view.looks[i] = static_cast<repair::Cost>(
        std::lround(-repair::cost_scale * std::log(std::max(chances[i] / *best, least_odds))));
  return view;
}

}  // namespace

std::vector<SquareView> view_squares(const Pyramid& picture, std::span<const Quad> squares, Look look) {
  static const Network network{
#include "formats/pictures/square_weights.inc"
  };
  const std::span<const Framing> framings =
      std::span(all_framings).first(look == Look::quick ? 1 : all_framings.size());
  const std::size_t at_once = 24 / framings.size();
  std::vector<SquareView> views;
  std::vector<int> disc_contrasts;
  while (views.size() < squares.size()) {
    const std::span<const Quad> some = squares.subspan(views.size(), std::min(at_once, squares.size() - views.size()));
    Planes input = network.input(static_cast<int>(some.size() * framings.size()), cut_width, cut_width);
    for (int image = 0; const Quad& square : some) {
      for (const Framing& framing : framings) {
        const Image cut_out = picture.cut_out(framing.of(square), cut_side, cut_border);
        if (&framing == framings.data()) disc_contrasts.push_back(disc_contrast_in(cut_out));
        put_cut_out(cut_out, input, image++);
      }
    }
    const Planes answers = network.run(std::move(input));
    for (int image = 0; image < answers.size().images;) {
      std::array<float, answer_count> mean{};
      for (std::size_t framing = 0; framing < framings.size(); ++framing, ++image) {
        for (std::size_t i = 0; i < mean.size(); ++i)
          mean[i] += answers.at(image, 0, 0)[i] / static_cast<float>(framings.size());
      }
      views.push_back(view_of(mean.data()));
      views.back().disc_contrast = disc_contrasts[views.size() - 1];
    }
  }
  return views;
}

}  // namespace flipbook::pictures
