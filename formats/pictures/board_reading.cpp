#include "formats/pictures/board_reading.h"

#include <algorithm>

namespace flipbook::pictures {
namespace {

constexpr int plain_disc_contrast = 30;

/// Whether the start and the first moves of both colours are discs that stand out from the board, as on a screen.
bool are_moves_on_discs(const BoardViews& views) {
  int on_discs = 0;
  // A pen may draw a thick circle, but nothing lighter than the paper.
  int on_white_discs = 0;
  for (std::size_t square = 0; square < 64; ++square) {
    const SquareView& view = *views[square];
    const bool is_early =
        is_centre(square) ? view.kind == SquareView::Kind::mark : view.number == 1 || view.number == 2;
    on_discs += is_early && std::abs(view.disc_contrast) >= plain_disc_contrast ? 1 : 0;
    on_white_discs += view.number > 0 && view.disc_contrast >= plain_disc_contrast ? 1 : 0;
  }
  return on_discs >= 6 && on_white_discs >= 2;
}

/// The network also calls a square empty if it takes all that is there for struck out, and may be wrong about that.
Looks looks_of(const SquareView& view, bool needs_disc) {
  constexpr repair::Cost most_for_inked = 100;
  constexpr repair::Cost most_for_disc = 10;
  constexpr double surely = 0.95;
  Looks looks = view.looks;
  if (needs_disc && view.kind == SquareView::Kind::number && 4 * std::abs(view.disc_contrast) < plain_disc_contrast) {
    // It is a program's value for a move, unless it is the last move on a disc of the board's own shade.
    looks.fill(impossible_look);
    if (view.chance > 0.5) looks[static_cast<std::size_t>(view.number)] = 1;
    looks[0] = 0;
  } else if (view.number == 0) {
    const repair::Cost most = view.kind == SquareView::Kind::mark ? most_for_disc : most_for_inked;
    for (repair::Cost& cost : std::span(looks).subspan(1))
      cost = view.bare_chance > surely ? impossible_look : std::min(cost, most);
  }
  return looks;
}

std::array<Looks, 64> looks_in(const BoardViews& views, bool needs_disc) {
  std::array<Looks, 64> looks{};
  std::ranges::transform(views, looks.begin(), [&](const SquareView* view) { return looks_of(*view, needs_disc); });
  return looks;
}

/// The game may suggest a number that was left out, or that a program hides under its sign for the last move. But it
/// has not been read. And a game that is not over may go on where there is a number that fits nothing.
void doubt_unread_numbers(const BoardViews& views, bool needs_disc, SheetReading& reading) {
  // Faint pencil, above all beside the start discs, is often half taken for bare paper.
  constexpr double likely = 0.85;
  constexpr double very_likely = 0.9;
  int next = 1;
  while (std::ranges::count(reading.sheet.cells, next) > 0) ++next;
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1) {
    const Square square = first_square(rest);
    const SquareView& view = *views[static_cast<std::size_t>(square.index())];
    const int number = reading.sheet.cells[static_cast<std::size_t>(square.index())];
    const bool is_disc =
        view.kind == SquareView::Kind::mark && (number == 0 || number + 1 == next || view.chance > very_likely);
    const bool may_go_on = number == 0 && !reading.is_over && view.kind == SquareView::Kind::number && !needs_disc;
    const bool is_unread = is_disc || may_go_on || (number != 0 && view.bare_chance > likely);
    if (is_unread && std::ranges::count(reading.doubts, square, &Doubt::square) == 0)
      reading.doubts.push_back({square, {number != 0 ? number : next, 0}});
  }
}

}  // namespace

SheetReading read_board(const BoardViews& views) {
  const bool needs_disc = are_moves_on_discs(views);
  SheetReading reading = read_sheet(looks_in(views, needs_disc));
  doubt_unread_numbers(views, needs_disc, reading);
  return reading;
}

void doubt_which_way_up(const BoardViews& views, SheetReading& reading) {
  const auto& cells = reading.sheet.cells;
  const auto first_move = static_cast<std::size_t>(std::ranges::find(cells, 1) - cells.begin());
  if (std::ranges::max(cells) > 2 || first_move == cells.size() || !reading.doubts.empty() ||
      std::abs(views[first_move]->disc_contrast) >= plain_disc_contrast)
    return;
  for (std::size_t square = 0; square < cells.size(); ++square) {
    const int opposite = cells[cells.size() - 1 - square];
    if (cells[square] != opposite)
      reading.doubts.push_back({Square::from_index(static_cast<int>(square)), {cells[square], opposite}});
  }
}

}  // namespace flipbook::pictures
