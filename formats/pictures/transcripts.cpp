#include "formats/pictures/transcripts.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/pictures/blurred_boards.h"
#include "formats/pictures/crossings.h"

namespace flipbook::pictures {
namespace {

using Kind = PicturedBoard::Kind;

/// A board that shows only in a larger copy would be under a twentieth of the picture's width.
constexpr std::size_t most_searched_pixels = 6'000'000;
/// A large board may have small ones beside it.
constexpr std::size_t fewest_searched_pixels = 250'000;
/// A smaller picture may be one of a board whose squares are too small for the network as they are.
constexpr std::size_t most_doubled_pixels = 400'000;

auto quality_of(const PicturedBoard& board) {
  return std::tuple(board.kind, -board.reading.slips - std::ssize(board.reading.doubts));
}

/// Unless it is a worse view of one that is known.
void add_board(PicturedBoard board, std::vector<PicturedBoard>& boards) {
  const auto is_same = [&](const PicturedBoard& known) { return known.outline.overlaps(board.outline); };
  if (std::ranges::any_of(
          boards, [&](const PicturedBoard& known) { return is_same(known) && quality_of(known) >= quality_of(board); }))
    return;
  std::erase_if(boards, is_same);
  boards.push_back(std::move(board));
}

/// Returns whether it found a transcript that was not known.
bool add_boards(const Pyramid& picture, const Image& copy, float scale, std::vector<PicturedBoard>& boards) {
  const auto transcripts = [&] { return std::ranges::count(boards, Kind::transcript, &PicturedBoard::kind); };
  const auto before = transcripts();
  for (Lattice& lattice : find_lattices(find_crossings(copy), copy, scale)) {
    for (PicturedBoard& board : boards_in(picture, std::move(lattice), boards)) add_board(std::move(board), boards);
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
bool is_out_of_focus(const Image& image) {
  constexpr int least_contrast = 24;
  const int long_step = steepest_step(image, 6);
  return long_step >= least_contrast && 3 * steepest_step(image, 1) < long_step;
}

/// Row by row, as the first transcript lies.
void put_in_reading_order(std::vector<PicturedBoard>& boards) {
  const Quad first = std::ranges::max_element(boards, {}, &PicturedBoard::kind)->outline;
  const auto along = [](Point direction) {
    return
        [direction](const PicturedBoard& board) { return dot(board.outline.middle(), direction) / direction.length(); };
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
  // From a small copy up, until one shows nothing new. Only blurred boards need the very smallest.
  const std::size_t small = std::max<std::size_t>(levels.size(), 2) - 2;
  for (std::size_t level = small + 1; level-- > 0 && levels[level].pixels.size() <= most_searched_pixels;) {
    const bool has_new = add_boards(picture, levels[level], static_cast<float>(1 << level), boards);
    if (!has_new && has_transcript() && levels[level].pixels.size() >= fewest_searched_pixels) break;
  }
  if (!has_transcript() && levels[0].pixels.size() <= most_doubled_pixels)
    add_boards(picture, doubled(levels[0]), 0.5F, boards);
  for (const Quad& outline : find_blurred_boards(picture))
    add_board({.kind = Kind::blurred, .outline = outline}, boards);
  if (boards.empty() && is_out_of_focus(levels[small])) return {{{.kind = Kind::blurred}}, ""};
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
