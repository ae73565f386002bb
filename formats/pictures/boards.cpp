#include "formats/pictures/boards.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "formats/pictures/crossings.h"
#include "formats/pictures/squares.h"

namespace flipbook::pictures {
namespace {

/// So many numbers are a transcript, however faulty. Fewer may be a program's values for the legal moves.
constexpr int telling_numbers = 20;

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
  bool has_first_move = false;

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
    has_first_move = seen[1];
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

std::vector<Window> windows_in(const Lattice& lattice, std::span<const PicturedBoard> known) {
  constexpr int fewest_seen = 42;
  // A window that lies one square off the board misses a whole line of nine.
  constexpr int most_missed = 6;
  std::vector<Window> windows;
  for (int row = 0; row + 8 <= lattice.rows(); ++row) {
    for (int column = 0; column + 8 <= lattice.columns(); ++column) {
      Window window{column, row};
      for (int node = 0; node < 81; ++node)
        window.seen_nodes += lattice.node(column + node % 9, row + node / 9).is_seen ? 1 : 0;
      if (window.seen_nodes >= fewest_seen) windows.push_back(window);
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
  return census.numbers > 0 && census.centre_numbers <= 2 &&
         census.marks <= (census.has_first_move ? (census.numbers + 6) / 12 : census.numbers / 40) &&
         2 * census.different_numbers > census.numbers;
}

/// The network also calls a square empty if it takes all that is there for struck out, and may be wrong about that.
std::array<Looks, 64> looks_in(const Window& window) {
  constexpr repair::Cost most_for_inked = 100;
  constexpr repair::Cost most_for_disc = 10;
  constexpr int bare_share = 3;
  std::vector<int> inks;
  for (const SquareView* view : window.views) {
    if (view->kind == SquareView::Kind::number) inks.push_back(view->ink);
  }
  std::ranges::sort(inks);
  std::array<Looks, 64> looks{};
  for (std::size_t square = 0; square < 64; ++square) {
    const SquareView& view = *window.views[square];
    looks[square] = view.looks;
    if (view.number != 0) continue;
    const repair::Cost most = view.kind == SquareView::Kind::mark ? most_for_disc : most_for_inked;
    const bool is_bare =
        view.kind == SquareView::Kind::empty && view.chance > 0.95 && bare_share * view.ink < inks[inks.size() / 4];
    for (repair::Cost& cost : std::span(looks[square]).subspan(1))
      cost = is_bare ? impossible_look : std::min(cost, most);
  }
  return looks;
}

/// Some programs hide the last move's number under a sign. The game may suggest it, but has not read it.
void doubt_unnumbered_discs(const Window& window, SheetReading& reading) {
  int next = 1;
  while (std::ranges::count(reading.sheet.cells, next) > 0) ++next;
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1) {
    const Square square = first_square(rest);
    const auto index = static_cast<std::size_t>(square.index());
    const int number = reading.sheet.cells[index];
    if (window.views[index]->kind == SquareView::Kind::mark &&
        std::ranges::count(reading.doubts, square, &Doubt::square) == 0)
      reading.doubts.push_back({square, {number != 0 ? number : next, 0}});
  }
}

PicturedBoard board_at(const Lattice& lattice, const Window& window, const Image& image) {
  using enum PicturedBoard::Kind;
  constexpr int most_unclear = 15;
  // Anything wider that cannot be read is squared paper.
  constexpr int widest_form = 13;
  PicturedBoard board{.outline = lattice.quad(window.column, window.row, 8)};
  for (int square = 0; square < 64; ++square)
    board.squares[static_cast<std::size_t>(square)] = lattice.quad(window.column + square % 8, window.row + square / 8);
  const Census census(window);
  if (!is_in_picture(board.outline, image)) {
    if (census.different_numbers >= telling_numbers) board.kind = cut_off;
    return board;
  }
  if (may_be_transcript(census)) {
    board.reading = read_sheet(looks_in(window));
    doubt_unnumbered_discs(window, board.reading);
    const bool starts = std::ranges::count(board.reading.sheet.cells, 1) > 0;
    if (census.different_numbers >= telling_numbers || (starts && board.reading.slips <= census.numbers / 5))
      board.kind = transcript;
  }
  const bool is_legible =
      board.kind == transcript ? std::ssize(board.reading.doubts) <= most_unclear : census.unclear <= most_unclear;
  if (is_legible) return board;
  const bool is_form = census.centre_numbers < 4 && std::min(lattice.columns(), lattice.rows()) <= widest_form;
  board.kind = !is_form ? no_transcript : board.outline.side() / 8 < 2 * smallest_square ? too_small : blurred;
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
    std::ranges::stable_sort(windows, std::greater{}, [](const Window& window) { return Census(window).promise(); });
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
  std::vector<PicturedBoard> upright_boards() const {
    return likeliest_turn() == 0 ? boards() : turned(likeliest_turn()).boards();
  }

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
  for (int quarters = 0; quarters < 4 && numbers < telling_numbers && !has_one(boards); ++quarters)
    try_instead(view.turned(quarters).boards());
  return boards;
}

}  // namespace flipbook::pictures
