#include "formats/pictures/boards.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "formats/pictures/board_reading.h"
#include "formats/pictures/crossings.h"

namespace flipbook::pictures {
namespace {

/// So many numbers are a transcript, however faulty. Fewer may be a program's values for the legal moves.
constexpr int telling_numbers = 20;

/// 8×8 squares of a lattice.
struct Window {
  int column = 0;
  int row = 0;
  int seen_nodes = 0;
  BoardViews views{};
  /// Its census's.
  int promise = 0;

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
  bool has_first_move = false;
  /// Lines of text, a chart or a speckled desk may seem a grid, but with gaps and without the start discs.
  bool is_plainly_board = false;
  /// Of the numbers 1 to 5.
  int opening_numbers = 0;

  explicit Census(const Window& window) {
    constexpr int most_nodes = 68;
    std::bitset<std::tuple_size_v<Looks>> seen;
    for (std::size_t square = 0; square < 64; ++square) {
      const SquareView& view = *window.views[square];
      (is_centre(square) ? centre_numbers : numbers) += view.kind == SquareView::Kind::number ? 1 : 0;
      (is_centre(square) ? centre_marks : marks) += view.kind == SquareView::Kind::mark ? 1 : 0;
      unclear += view.chance < 0.5 ? 1 : 0;
      if (!is_centre(square) && view.number > 0) seen.set(static_cast<std::size_t>(view.number));
    }
    has_first_move = seen[1];
    for (std::size_t number = 1; number <= 5; ++number) opening_numbers += seen[number] ? 1 : 0;
    different_numbers = static_cast<int>(seen.count());
    is_plainly_board = centre_marks >= 3 || window.seen_nodes >= most_nodes || different_numbers >= 2 * telling_numbers;
  }

  /// Labels have numbers too, so the centre counts most.
  int promise() const { return different_numbers + 4 * centre_marks - 6 * centre_numbers; }
};

bool is_in_picture(const Quad& outline, const Image& image) {
  const float slack = outline.side() / 8 / 3;
  return std::ranges::all_of(std::array{outline.top_left, outline.top_right, outline.bottom_left, outline.bottom_right},
                             [&](Point corner) { return image.depth_of(corner) > -slack; });
}

std::vector<Window> windows_in(const Lattice& lattice, std::span<const PicturedBoard> known) {
  // A speckled desk gives wide lattices that are full of gaps.
  constexpr int widest_plain_lattice = 11;
  const int fewest_seen = std::min(lattice.columns(), lattice.rows()) <= widest_plain_lattice ? 42 : 56;
  std::vector<Window> windows;
  for (int row = 0; row + 8 <= lattice.rows(); ++row) {
    for (int column = 0; column + 8 <= lattice.columns(); ++column) {
      Window window{column, row};
      int hidden_nodes = 0;
      for (int index = 0; index < 81; ++index) {
        const Lattice::Node& node = lattice.node(column + index % 9, row + index / 9);
        window.seen_nodes += node.is_seen ? 1 : 0;
        hidden_nodes += node.is_out_of_picture ? 1 : 0;
      }
      if (window.seen_nodes + hidden_nodes / 2 >= fewest_seen) windows.push_back(window);
    }
  }
  std::erase_if(windows, [&](const Window& window) {
    const Quad outline = lattice.quad(window.column, window.row, 8);
    return std::ranges::any_of(
        known, [&](const PicturedBoard& board) { return board.is_well_seen() && board.outline.overlaps(outline); });
  });
  return windows;
}

/// A window that lies one square off the board misses a whole line of nine. But so may a full board whose numbers run
/// over its lines, next to a blank grid.
void drop_misplaced(std::vector<Window>& windows) {
  constexpr int most_missed = 6;
  std::erase_if(windows, [all = windows](const Window& window) {
    return window.promise < 2 * telling_numbers && std::ranges::any_of(all, [&](const Window& other) {
             return other.overlaps(window) && other.seen_nodes > window.seen_nodes + most_missed;
           });
  });
}

/// The windows point into the result, and the likeliest boards come first.
std::vector<SquareView> view_windows(const Pyramid& picture, const Lattice& lattice, std::vector<Window>& windows) {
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
    window.promise = Census(window).promise();
  }
  drop_misplaced(windows);
  std::ranges::stable_sort(windows, std::greater{},
                           [](const Window& window) { return window.promise + 3 * window.seen_nodes / 2; });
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
bool looks_like_transcript(const Census& census) {
  return census.numbers > 0 && census.centre_numbers <= 2 &&
         census.marks <= (census.has_first_move ? (census.numbers + 6) / 12 : census.numbers / 40) &&
         2 * census.different_numbers > census.numbers;
}

/// Start discs that are drawn by hand may look like numbers, and small numbers may not be seen on their discs.
bool may_be_poor_transcript(const Census& census) {
  return census.different_numbers >= telling_numbers && census.has_first_move && census.opening_numbers >= 3 &&
         2 * census.marks <= census.numbers;
}

bool is_transcript(const Census& census, const SheetReading& reading) {
  const bool fits_game = std::ranges::count(reading.sheet.cells, 1) > 0 && reading.slips <= census.numbers / 5;
  // A table of scores has many a number twice.
  if (census.different_numbers >= telling_numbers)
    return fits_game || (census.is_plainly_board && looks_like_transcript(census) &&
                         4 * census.different_numbers > 3 * census.numbers);
  // Any stroke may look like a 1, and a few values of moves like an opening.
  constexpr int few_numbers = 8;
  const auto troubles = reading.slips + std::ssize(reading.doubts);
  const bool has_start = census.centre_marks >= 3 || (census.is_plainly_board && census.opening_numbers >= 4 &&
                                                      4 * census.unclear <= census.numbers);
  return fits_game && has_start && troubles <= census.numbers / (census.different_numbers >= few_numbers ? 2 : 4);
}

/// A diagram may start after some moves, and number the rest from 1.
bool starts_later(const Window& window, const Census& census, const SheetReading& reading) {
  constexpr double surely = 0.9;
  const auto& cells = reading.sheet.cells;
  const auto first_move = static_cast<std::size_t>(std::ranges::find(cells, 1) - cells.begin());
  return census.has_first_move && first_move < cells.size() &&
         window.views[first_move]->kind == SquareView::Kind::mark && window.views[first_move]->chance > surely;
}

PicturedBoard board_at(const Lattice& lattice, const Window& window, const Image& image) {
  using enum PicturedBoard::Kind;
  constexpr int most_unclear = 15;
  // With more unclear squares, the search may lose the true game and be sure of another.
  constexpr int most_guessed = 30;
  // Anything wider that has few numbers and cannot be read is squared paper.
  constexpr int widest_form = 13;
  PicturedBoard board{.outline = lattice.quad(window.column, window.row, 8)};
  for (int square = 0; square < 64; ++square)
    board.squares[static_cast<std::size_t>(square)] = lattice.quad(window.column + square % 8, window.row + square / 8);
  const Census census(window);
  if (!is_in_picture(board.outline, image)) {
    // A calendar has numbers in its middle.
    if (census.different_numbers >= telling_numbers && census.centre_numbers <= 1 &&
        (census.is_plainly_board || census.unclear <= most_unclear))
      board.kind = cut_off;
    return board;
  }
  if (looks_like_transcript(census) || may_be_poor_transcript(census)) {
    board.reading = read_board(window.views);
    if (starts_later(window, census, board.reading)) return board;
    if (is_transcript(census, board.reading)) board.kind = transcript;
    doubt_which_way_up(window.views, board.reading);
  }
  const bool is_legible = board.kind == transcript
                              ? std::ssize(board.reading.doubts) <= most_unclear && census.unclear <= most_guessed
                              : census.unclear <= most_unclear;
  if (is_legible) return board;
  const bool is_form = census.centre_numbers < 4 &&
                       (census.different_numbers >= telling_numbers ||
                        (census.is_plainly_board && std::min(lattice.columns(), lattice.rows()) <= widest_form));
  const bool has_game = board.kind == transcript && census.different_numbers >= 2 * telling_numbers;
  board.kind = !is_form && !has_game                            ? no_transcript
               : board.outline.side() / 8 < 2 * smallest_square ? too_small
                                                                : blurred;
  return board;
}

/// A lattice one way up, with what its squares look like so.
class LatticeView {
 public:
  LatticeView(const Pyramid& picture, Lattice lattice, std::span<const PicturedBoard> known)
      : picture_(picture),
        lattice_(std::move(lattice)),
        known_(known),
        windows_(windows_in(lattice_, known)),
        views_(view_windows(picture, lattice_, windows_)) {}

  LatticeView turned(int quarters) const {
    Lattice lattice = lattice_;
    while (quarters-- > 0) lattice = lattice.turned();
    return {picture_, std::move(lattice), known_};
  }
  LatticeView mirrored() const { return {picture_, lattice_.mirrored(), known_}; }
  int likeliest_turn() const { return quarters_to_turn(views_); }
  int count(SquareView::Kind kind) const {
    return static_cast<int>(std::ranges::count(views_, kind, &SquareView::kind));
  }

  std::vector<PicturedBoard> boards() const {
    std::vector<Window> windows = windows_;
    std::vector<PicturedBoard> boards;
    while (!windows.empty()) {
      Window best = windows[0];
      PicturedBoard& board = boards.emplace_back(board_at(lattice_, best, picture_.levels()[0]));
      if (board.kind == PicturedBoard::Kind::transcript && (board.reading.slips > 0 || !board.reading.doubts.empty())) {
        const std::vector<SquareView> again = view_squares(picture_, board.squares, Look::careful);
        for (std::size_t square = 0; square < 64; ++square) best.views[square] = &again[square];
        board = board_at(lattice_, best, picture_.levels()[0]);
      }
      std::erase_if(windows, [&](const Window& window) { return window.overlaps(best); });
    }
    return boards;
  }
  std::vector<PicturedBoard> boards_when_turned(int quarters) const {
    return quarters == 0 ? boards() : turned(quarters).boards();
  }
  std::vector<PicturedBoard> upright_boards() const { return boards_when_turned(likeliest_turn()); }

 private:
  const Pyramid& picture_;
  Lattice lattice_;
  std::span<const PicturedBoard> known_;
  std::vector<Window> windows_;
  std::vector<SquareView> views_;
};

}  // namespace

std::vector<PicturedBoard> boards_in(const Pyramid& picture, Lattice lattice, std::span<const PicturedBoard> known) {
  const LatticeView view(picture, std::move(lattice), known);
  std::vector<PicturedBoard> boards = view.upright_boards();
  const auto has_one = [](const std::vector<PicturedBoard>& some) {
    return std::ranges::any_of(some, &PicturedBoard::is_well_seen);
  };
  const auto try_instead = [&](std::vector<PicturedBoard> others) {
    if (has_one(others)) boards = std::move(others);
  };
  const int numbers = view.count(SquareView::Kind::number);
  if (boards.size() != 1 || has_one(boards) || numbers < 2 || view.count(SquareView::Kind::mark) > numbers)
    return boards;
  // A front camera stores its picture mirrored.
  if (numbers >= telling_numbers) try_instead(view.mirrored().upright_boards());
  // A few numbers may not show which way is up.
  for (int more = 1; more < 4 && numbers < telling_numbers && !has_one(boards); ++more)
    try_instead(view.boards_when_turned((view.likeliest_turn() + more) % 4));
  return boards;
}

}  // namespace flipbook::pictures
