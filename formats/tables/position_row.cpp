#include "formats/tables/position_row.h"

#include "core/base/text.h"
#include "formats/system/buffer.h"

namespace flipbook {
namespace {

PlainText squares_between_spaces(Bitboard squares) {
  thread_local std::array<char, 3 * 64> text;
  char* end = text.data();
  for (Bitboard rest = squares; rest != 0; rest &= rest - 1)
    end = Buffer::put(Buffer::put(end, first_square(rest)), " ");
  return {between(text.data(), end - 1)};
}

}  // namespace

PositionRow PositionRow::image(Symmetry symmetry) const {
  PositionRow row = *this;
  for (Bitboard* squares : {&row.black, &row.white, &row.legal_moves}) *squares = turned(*squares, symmetry);
  row.played = static_cast<std::uint8_t>(turned(Square::from_index(played), symmetry).index());
  return row;
}

std::string_view PositionRow::squares() const {
  thread_local std::array<char, 64> text;
  const Bitboard xs = black;
  const Bitboard os = white;
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = "-XO"[(xs >> i & 1) + 2 * (os >> i & 1)];
  return {text.data(), text.size()};
}

Columns<PlacedPosition> position_columns() {
  using Row = const PlacedPosition&;
  static constexpr Column<PlacedPosition> columns[]{
      {"source", [](Row row) { return row.source; }},
      {"game", [](Row row) { return row.game; }},
      {"move", [](Row row) { return row.move; }},
      {"board", [](Row row) { return PlainText{row.position.squares()}; }},
      {"to_move", [](Row row) { return PlainText{row.position.to_move == Colour::black ? "black" : "white"}; }},
      {"played", [](Row row) { return squares_between_spaces(Bitboard{1} << row.position.played); }},
      {"legal_moves", [](Row row) { return squares_between_spaces(row.position.legal_moves); }},
      {"empties", [](Row row) { return row.position.empties; }},
      {"margin",
       [](Row row) { return known_if(row.position.margin != PositionRow::unknown_margin, +row.position.margin); }},
      {"black_margin",
       [](Row row) {
         return known_if(row.position.margin != PositionRow::unknown_margin,
                         row.position.to_move == Colour::black ? +row.position.margin : -row.position.margin);
       },
       Shown::on_request},
  };
  return columns;
}

}  // namespace flipbook
