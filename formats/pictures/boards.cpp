#include "formats/pictures/boards.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "formats/pictures/crossings.h"
#include "formats/pictures/squares.h"

namespace flipbook::pictures {
namespace {

/// 8×8 squares of a lattice.
struct Window {
  int column = 0;
  int row = 0;
  int seen_nodes = 0;
  std::array<const SquareView*, 64> views{};

  bool overlaps(const Window& other) const {
    return std::max(std::abs(column - other.column), std::abs(row - other.row)) < 8;
  }
};

/// What a window's squares hold.
struct Census {
  int numbers = 0;
  int different_numbers = 0;
  int marks = 0;
  int unclear = 0;
  int centre_numbers = 0;
  int centre_marks = 0;

  explicit Census(const Window& window) {
    std::bitset<std::tuple_size_v<Looks>> seen;
    for (std::size_t square = 0; square < 64; ++square) {
      const SquareView& view = *window.views[square];
      const bool is_centre = (Position::start().empty_squares() >> square & 1) == 0;
      (is_centre ? centre_numbers : numbers) += view.kind == SquareView::Kind::number ? 1 : 0;
      (is_centre ? centre_marks : marks) += view.kind == SquareView::Kind::mark ? 1 : 0;
      unclear += view.chance < 0.5 ? 1 : 0;
      if (!is_centre && view.number > 0) seen.set(static_cast<std::size_t>(view.number));
    }
    different_numbers = static_cast<int>(seen.count());
  }

  /// Labels have numbers too, so the centre counts most.
  int promise() const { return different_numbers + 4 * centre_marks - 6 * centre_numbers; }
};

bool is_in_picture(const Quad& outline, const Image& image) {
  const float slack = outline.side() / 8 / 3;
  return std::ranges::all_of(std::array{outline.top_left, outline.top_right, outline.bottom_left, outline.bottom_right},
                             [&](Point corner) {
                               return std::min({corner.x, corner.y, static_cast<float>(image.width) - corner.x,
                                                static_cast<float>(image.height) - corner.y}) > -slack;
                             });
}

std::vector<Window> windows_in(const Lattice& lattice, const Image& image, std::span<const PicturedBoard> known) {
  constexpr int fewest_seen = 42;
  // A window that lies one square off the board misses a whole line of nine.
  constexpr int most_missed = 6;
  std::vector<Window> windows;
  for (int row = 0; row + 8 <= lattice.rows(); ++row) {
    for (int column = 0; column + 8 <= lattice.columns(); ++column) {
      Window window{column, row};
      for (int node = 0; node < 81; ++node)
        window.seen_nodes += lattice.node(column + node % 9, row + node / 9).is_seen ? 1 : 0;
      if (window.seen_nodes >= fewest_seen && is_in_picture(lattice.quad(column, row, 8), image))
        windows.push_back(window);
    }
  }
  std::erase_if(windows, [&, all = windows](const Window& window) {
    const Point middle = lattice.node(window.column + 4, window.row + 4).place;
    return std::ranges::any_of(all,
                               [&](const Window& other) {
                                 return other.overlaps(window) && other.seen_nodes > window.seen_nodes + most_missed;
                               }) ||
           std::ranges::any_of(
               known, [&](const PicturedBoard& board) { return board.is_well_seen() && board.covers(middle); });
  });
  return windows;
}

/// The windows point into the result.
std::vector<SquareView> view_windows(const Pyramid& picture, const Lattice& lattice, std::span<Window> windows) {
  std::map<std::pair<int, int>, std::size_t> numbers;
  std::vector<Quad> squares;
  const auto number_of = [&](const Window& window, int square) {
    const auto [entry, is_new] =
        numbers.try_emplace({window.column + square % 8, window.row + square / 8}, squares.size());
    if (is_new) squares.push_back(lattice.quad(entry->first.first, entry->first.second));
    return entry->second;
  };
  for (const Window& window : windows) {
    for (int square = 0; square < 64; ++square) number_of(window, square);
  }
  std::vector<SquareView> views = view_squares(picture, squares, Look::quick);
  for (Window& window : windows) {
    for (int square = 0; square < 64; ++square)
      window.views[static_cast<std::size_t>(square)] = &views[number_of(window, square)];
  }
  return views;
}

int quarters_to_turn(std::span<const SquareView> views) {
  // A 0, 1, 6, 8 or 9 says little, so a few of them turn nothing.
  std::array<double, 4> votes{1};
  for (const SquareView& view : views) {
    for (std::size_t turn = 0; turn < 4 && view.kind == SquareView::Kind::number; ++turn)
      votes[turn] += view.turn_chances[turn];
  }
  return static_cast<int>(std::ranges::max_element(votes) - votes.begin());
}

/// A position has discs without numbers, and a puzzle has few different numbers.
bool may_be_transcript(const Census& census) {
  return census.numbers > 0 && census.centre_numbers <= 2 && census.marks <= census.numbers / 12 &&
         2 * census.different_numbers > census.numbers;
}

PicturedBoard board_at(const Lattice& lattice, const Window& window) {
  using enum PicturedBoard::Kind;
  // So many numbers are a transcript, however faulty. Fewer may be a program's values for the legal moves.
  constexpr int telling_numbers = 20;
  constexpr int most_unclear = 15;
  PicturedBoard board{.outline = lattice.quad(window.column, window.row, 8)};
  std::array<Looks, 64> looks{};
  for (int square = 0; square < 64; ++square) {
    board.squares[static_cast<std::size_t>(square)] = lattice.quad(window.column + square % 8, window.row + square / 8);
    looks[static_cast<std::size_t>(square)] = window.views[static_cast<std::size_t>(square)]->looks;
  }
  const Census census(window);
  if (may_be_transcript(census)) {
    board.reading = read_sheet(looks);
    const bool has_first_move = std::ranges::count(board.reading.sheet.cells, 1) > 0;
    if (census.different_numbers >= telling_numbers || (has_first_move && board.reading.slips <= census.numbers / 5))
      board.kind = transcript;
  }
  const bool is_legible =
      board.kind == transcript ? std::ssize(board.reading.doubts) <= most_unclear : census.unclear <= most_unclear;
  if (!is_legible && census.centre_numbers < 4)
    board.kind = board.outline.side() / 8 < 2 * smallest_square ? too_small : blurred;
  return board;
}

}  // namespace

std::vector<PicturedBoard> boards_in(const Pyramid& picture, Lattice lattice, std::span<const PicturedBoard> known) {
  std::vector<Window> windows = windows_in(lattice, picture.levels()[0], known);
  std::vector<SquareView> views = view_windows(picture, lattice, windows);
  if (const int quarters = quarters_to_turn(views); quarters > 0) {
    for (int turn = 0; turn < quarters; ++turn) lattice = lattice.turned();
    windows = windows_in(lattice, picture.levels()[0], known);
    views = view_windows(picture, lattice, windows);
  }
  std::ranges::stable_sort(windows, std::greater{}, [](const Window& window) { return Census(window).promise(); });
  std::vector<PicturedBoard> boards;
  while (!windows.empty()) {
    Window best = windows[0];
    PicturedBoard& board = boards.emplace_back(board_at(lattice, best));
    if (board.kind == PicturedBoard::Kind::transcript && (board.reading.slips > 0 || !board.reading.doubts.empty())) {
      const std::vector<SquareView> again = view_squares(picture, board.squares, Look::careful);
      for (std::size_t square = 0; square < 64; ++square) best.views[square] = &again[square];
      board = board_at(lattice, best);
    }
    std::erase_if(windows, [&](const Window& window) { return window.overlaps(best); });
  }
  return boards;
}

}  // namespace flipbook::pictures
