#include "formats/tables/position_row.h"

#include "core/base/text.h"
#include "core/replay/outcome.h"
#include "formats/system/buffer.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

PlainText squares_between_spaces(Bitboard squares) {
  thread_local std::array<char, 3 * 64> text;
  char* end = text.data();
  for (Bitboard rest = squares; rest != 0; rest &= rest - 1)
    end = Buffer::put(Buffer::put(end, first_square(rest)), " ");
  return {between(text.data(), end - (squares != 0 ? 1 : 0))};
}

}  // namespace

PositionRow PositionRow::of(Position position, Colour mover, std::optional<Square> played) {
  PositionRow row =
      of(position, mover, position.legal_moves(), played ? static_cast<std::uint8_t>(played->index()) : no_move);
  row.empties = static_cast<std::uint8_t>(position.empties());
  return row;
}

std::array<std::int8_t, 2> final_margins(const Game& game) {
  const std::optional<Score> score =
      game.verdict.is_sound() ? outcome_of(game.record, game.verdict).score : std::nullopt;
  if (!score) return {PositionRow::unknown_margin, PositionRow::unknown_margin};
  const int lead = std::clamp(score->margin(), -64, 64);
  return {static_cast<std::int8_t>(lead), static_cast<std::int8_t>(-lead)};
}

std::uint32_t as_row_index(std::uint64_t index) {
  if (index >= std::numeric_limits<std::uint32_t>::max()) throw Failure("rows can count at most 4,294,967,295 games");
  return static_cast<std::uint32_t>(index);
}

std::vector<PositionRow> rows_of(const Game& game, std::uint64_t index) {
  std::vector<PositionRow> rows;
  const auto margins = final_margins(game);
  for_each_position(game, [&](Position position, Colour mover, Square move) {
    PositionRow& row = rows.emplace_back(PositionRow::of(position, mover, move));
    row.game = as_row_index(game.record.number);
    row.margin = margins[static_cast<std::size_t>(mover)];
    row.index = as_row_index(index);
    return true;
  });
  return rows;
}

PositionRow PositionRow::image(Symmetry symmetry) const {
  PositionRow row = *this;
  for (Bitboard* squares : {&row.black, &row.white, &row.legal_moves}) *squares = turned(*squares, symmetry);
  if (played != no_move) row.played = static_cast<std::uint8_t>(turned(Square::from_index(played), symmetry).index());
  return row;
}

std::string_view PositionRow::squares() const {
  thread_local std::array<char, 64> text;
  const Bitboard xs = black;
  const Bitboard os = white;
  // A byte of 0 or 1 for each bit of a row.
  const auto spread = [](Bitboard row) {
    return ((((row & 0xff) * 0x0101010101010101 & 0x8040201008040201) + 0x7f7f7f7f7f7f7f7f) >> 7) & 0x0101010101010101;
  };
  for (std::size_t at = 0; at < text.size(); at += 8) {
    const std::uint64_t letters =
        0x0101010101010101 * '-' + spread(xs >> at) * ('X' - '-') + spread(os >> at) * ('O' - '-');
    std::memcpy(&text[at], &letters, sizeof letters);
  }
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
      {"played",
       [](Row row) {
         return known_if(row.position.played != PositionRow::no_move,
                         squares_between_spaces(Bitboard{1} << row.position.played % 64));
       }},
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
      {"index", [](Row row) { return row.position.index; }, Shown::on_request},
  };
  return columns;
}

}  // namespace flipbook
