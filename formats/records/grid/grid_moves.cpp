#include "formats/records/grid/grid_moves.h"

#include <fmt/format.h>

#include "core/replay/finding.h"
#include "formats/encoding/escape.h"

namespace flipbook::grid_records {
namespace {

constexpr int most_moves = 60;

void report(RecordBuilder& builder, Fault fault, const GridCell& cell, Square square, int move,
            const std::string& message) {
  builder.add_problem({fault, Severity::error, cell.text.data(), message, square, move});
}

/// The first square that has each number.
class NumberedSquares {
 public:
  bool has(int number) const { return (numbers_ >> number & 1) != 0; }
  Square operator[](int number) const { return squares_[static_cast<std::size_t>(number)]; }
  /// The numbers from 1 to this one are all there.
  int last_in_series() const { return std::countr_one(numbers_ >> 1); }
  std::span<const Square> up_to(int last) const {
    return std::span(squares_).subspan(1, static_cast<std::size_t>(last));
  }
  bool has_gap() const { return (numbers_ >> (last_in_series() + 1)) != 0; }

  void add(int number, Square square) {
    numbers_ |= std::uint64_t{1} << number;
    squares_[static_cast<std::size_t>(number)] = square;
  }

 private:
  std::uint64_t numbers_ = 0;
  std::array<Square, most_moves + 1> squares_{};
};

/// Names the numbers below the highest that no square has, and the squares that might.
void report_missing(const GridTable& table, const NumberedSquares& squares, RecordBuilder& builder) {
  std::vector<Square> blank;
  for (const Square square : squares_of({})) {
    if (table.cells.at(square.index()).kind == GridCell::Kind::blank && Board().at(square) == Cell::empty)
      blank.push_back(square);
  }
  const std::string hint = blank.empty() || blank.size() > 4
                               ? ""
                               : fmt::format("; {} {} blank", listed(blank), blank.size() == 1 ? "is" : "are");
  int expected = 1;
  for (int number = 1; number <= most_moves; ++number) {
    if (!squares.has(number)) continue;
    if (const Square square = squares[number]; number > expected) {
      const std::string numbers = number == expected + 1 ? fmt::format("number {} is", expected)
                                                         : fmt::format("numbers {} to {} are", expected, number - 1);
      const std::optional<Square> where = blank.size() == 1 ? std::optional(blank[0]) : std::nullopt;
      const char* place = where ? table.cells.at(where->index()).text.data() : nullptr;
      builder.add_problem({Fault::missing_number, Severity::error,
                           place != nullptr ? place : table.cells.at(square.index()).text.data(),
                           fmt::format("{} missing before the {} on {}{}", numbers, number, to_string(square), hint),
                           where, expected});
    }
    expected = number + 1;
  }
}

}  // namespace

void read_moves(const GridTable& table, RecordBuilder& builder) {
  Sheet sheet;
  NumberedSquares squares;
  int repeated = most_moves + 1;
  for (std::size_t index = 0; index < table.cells.size(); ++index) {
    const GridCell& cell = table.cells[index];
    const Square square = Square::from_index(static_cast<int>(index));
    const bool is_number = cell.kind == GridCell::Kind::number;
    if (!is_number && (cell.kind == GridCell::Kind::blank || (bit(square) & Position::start().empty_squares()) == 0))
      continue;
    sheet.cells[index] = is_number ? cell.number : Sheet::unreadable;
    if (!is_number || cell.number > most_moves) {
      report(builder, Fault::unreadable_cell, cell, square, 0,
             fmt::format("{} on {} is not a number from 1 to 60", quoted_briefly(cell.text), to_string(square)));
    } else if (!squares.has(cell.number)) {
      squares.add(cell.number, square);
    } else {
      report(builder, Fault::repeated_number, cell, square, cell.number,
             fmt::format("number {} is on both {} and {}", cell.number, to_string(squares[cell.number]),
                         to_string(square)));
      repeated = std::min<int>(repeated, cell.number);
    }
  }
  if (squares.has_gap()) {
    if (!builder.failed() && !table.doubt.empty()) builder.fail(Fault::syntax, table.fault_place, table.doubt);
    report_missing(table, squares, builder);
  }
  builder.set_sheet(sheet);
  const int last = std::min(squares.last_in_series(), repeated - 1);
  if (builder.batch().move_places == nullptr) return builder.add_squares(squares.up_to(last));
  for (int number = 1; number <= last; ++number)
    builder.add_move(squares[number], table.cells[static_cast<std::size_t>(squares[number].index())].text.data());
}

}  // namespace flipbook::grid_records
