#include "formats/pictures/transcripts.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/pictures/crossings.h"

namespace flipbook::pictures {
namespace {

using Kind = PicturedBoard::Kind;

/// A board that shows only in a larger copy would be under a twentieth of the picture's width.
constexpr std::size_t most_searched_pixels = 6'000'000;
/// A smaller picture may be one of a board whose squares are too small for the network as they are.
constexpr std::size_t most_doubled_pixels = 400'000;

auto quality_of(const PicturedBoard& board) {
  return std::tuple(board.kind, -board.reading.slips - std::ssize(board.reading.doubts));
}

/// Returns whether it found a transcript that was not known.
bool add_boards(const Pyramid& picture, const Image& copy, float scale, std::vector<PicturedBoard>& boards) {
  const auto transcripts = [&] { return std::ranges::count(boards, Kind::transcript, &PicturedBoard::kind); };
  const auto before = transcripts();
  for (Lattice& lattice : find_lattices(find_crossings(copy), scale)) {
    for (PicturedBoard& board : boards_in(picture, std::move(lattice), boards)) {
      const auto is_same = [&](const PicturedBoard& known) {
        return known.covers(board.outline.at(0.5F, 0.5F)) || board.covers(known.outline.at(0.5F, 0.5F));
      };
      if (std::ranges::any_of(boards, [&](const PicturedBoard& known) {
            return is_same(known) && quality_of(known) >= quality_of(board);
          }))
        continue;
      std::erase_if(boards, is_same);
      boards.push_back(std::move(board));
    }
  }
  return transcripts() > before;
}

/// The step in shade over this distance that only one pixel in 500 passes.
int steepest_step(const Image& image, int distance) {
  std::array<std::size_t, 256> counts{};
  for (int y = 0; y < image.height; ++y) {
    for (int x = distance; x < image.width; ++x)
      ++counts[static_cast<std::size_t>(std::abs(image.row(y)[x] - image.row(y)[x - distance]))];
  }
  int step = 255;
  for (std::size_t steeper = counts[255]; step > 0 && steeper < image.pixels.size() / 500;)
    steeper += counts[static_cast<std::size_t>(--step)];
  return step;
}

/// Across a sharp edge, a longer step adds nothing.
bool is_out_of_focus(const std::vector<Image>& levels) {
  constexpr int least_contrast = 24;
  const int long_step = steepest_step(levels.back(), 6);
  return long_step >= least_contrast && 3 * steepest_step(levels.back(), 1) < long_step;
}

/// Row by row, as the first board lies.
void put_in_reading_order(std::vector<PicturedBoard>& boards) {
  const Quad first = boards[0].outline;
  const auto along = [](Point direction) {
    return [direction](const PicturedBoard& board) {
      return dot(board.outline.at(0.5F, 0.5F), direction) / direction.length();
    };
  };
  const auto height = along(first.at(0.5F, 1) - first.at(0.5F, 0));
  std::ranges::stable_sort(boards, {}, height);
  for (auto row = boards.begin(); row != boards.end();) {
    const auto end = std::find_if(row, boards.end(), [&](const PicturedBoard& board) {
      return height(board) > height(*row) + row->outline.side() / 2;
    });
    std::ranges::stable_sort(row, end, {}, along(first.at(1, 0.5F) - first.at(0, 0.5F)));
    row = end;
  }
}

}  // namespace

Transcripts find_transcripts(const Pyramid& picture) {
  const std::vector<Image>& levels = picture.levels();
  if (static_cast<float>(std::min(levels[0].width, levels[0].height)) < 8 * smallest_square)
    return {{}, fmt::format("the picture is too small to read, at {} x {} pixels", levels[0].width, levels[0].height)};
  std::vector<PicturedBoard> boards;
  const auto has_transcript = [&] { return std::ranges::count(boards, Kind::transcript, &PicturedBoard::kind) > 0; };
  // From the smallest copy up, until one shows nothing new.
  for (std::size_t level = levels.size(); level-- > 0 && levels[level].pixels.size() <= most_searched_pixels;) {
    if (!add_boards(picture, levels[level], static_cast<float>(1 << level), boards) && has_transcript()) break;
  }
  if (!has_transcript() && levels[0].pixels.size() <= most_doubled_pixels)
    add_boards(picture, doubled(levels[0]), 0.5F, boards);
  if (boards.empty() && is_out_of_focus(levels)) return {{{.kind = Kind::blurred}}, ""};
  if (boards.empty()) return {{}, "no grid of 8 x 8 squares was found in the picture"};
  std::erase_if(boards, [](const PicturedBoard& board) { return board.kind == Kind::no_transcript; });
  if (boards.empty()) return {{}, "the picture's grid holds no transcript of a game from its start"};
  put_in_reading_order(boards);
  return {std::move(boards), ""};
}

std::string why_unreadable(const PicturedBoard& board) {
  if (board.kind == Kind::too_small)
    return fmt::format("the board is too small to read: a square has {:.0f} pixels a side, and needs about 30",
                       board.outline.side() / 8);
  if (board.kind == Kind::cut_off) return "a part of the board is cut off";
  return board.kind == Kind::blurred ? "the picture is too blurred or faint to read" : "";
}

}  // namespace flipbook::pictures
