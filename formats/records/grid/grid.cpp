// The score sheet: an 8×8 table with each move's number in its square.

#include <fmt/format.h>

#include <map>

#include "core/base/text.h"
#include "core/replay/finding.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/caption_writer.h"
#include "formats/records/captions/captioned_reader.h"
#include "formats/records/captions/move_line.h"
#include "formats/records/captions/own_layout.h"
#include "formats/records/format.h"
#include "formats/records/grid/grid_panels.h"
#include "formats/records/grid/grid_table.h"

namespace flipbook::grid_records {
namespace {

using namespace typed;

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

class GridReader : public CaptionedReader {
 public:
  explicit GridReader(const ReadContext& context) { study_captions(context.head); }

 private:
  std::string_view next_body(std::string_view text) const override {
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view from_here = rest;
      const std::string_view line = take_until(rest, '\n');
      const GridLine::Kind kind = GridLine::kind_of(line);
      if (kind == GridLine::Kind::other && is_move_list(line)) return between(line.data(), rest.data());
      if (kind != GridLine::Kind::row && kind != GridLine::Kind::labels) continue;
      rest = from_here;
      if (const std::string_view sheet = take_sheet(rest); !sheet.empty()) return sheet;
    }
    return {};
  }

  bool starts_afresh(std::string_view lines) const override {
    const GridLine::Kind kind = GridLine::kind_of(take_until(lines, '\n'));
    return kind == GridLine::Kind::other || kind == GridLine::Kind::labels;
  }

  static bool is_move_list(std::string_view line) {
    if (!may_be_game(line)) return false;
    const MoveLine moves(line);
    return moves.is_game() && moves.run.squares >= 4;
  }

  void read_body(std::string_view body, RecordBuilder& builder, CaptionReader& captions) const override {
    if (!contains(trim(body), '\n') && is_move_list(body)) return MoveLine(trim(body)).read(builder, captions);
    read_table(lay_out(lines_of(body)), builder, captions);
  }

  void read_games(std::string_view above, std::string_view body, std::string_view below,
                  RecordBuilder& builder) const override {
    const std::vector<Panel> panels = side_by_side(above, body, below);
    if (panels.empty()) return CaptionedReader::read_games(above, body, below, builder);
    for (const Panel& panel : panels) {
      CaptionReader captions(builder, &habits());
      for (const std::string_view line : panel.captions) captions.read(line, CaptionReader::Kind::line);
      read_table(lay_out(panel.rows), builder, captions);
      captions.finish();
      builder.finish(between(above.data(), end_of(below)));
    }
    // These sheets share their text, so a move's number alone does not say whose place is wanted.
    if (auto* places = builder.batch().move_places) places->clear();
  }

  static void read_table(const GridTable& table, RecordBuilder& builder, CaptionReader& captions) {
    for (const std::string_view aside : table.asides) captions.read_lines(aside);
    if (!table.fault.empty()) return builder.fail(Fault::syntax, table.fault_place, table.fault);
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
};

std::size_t recognise(const Head& head) {
  // Any table of small numbers has such rows, but only a sheet has nearly every number once.
  std::string_view text = head.bytes;
  for (std::string_view sheet; !(sheet = find_sheet(text)).empty(); text = between(end_of(sheet), end_of(text))) {
    std::map<int, int> uses;
    for (std::string_view lines = sheet; !lines.empty();) {
      for (const GridCell& cell : GridLine::of(take_until(lines, '\n')).cells) ++uses[cell.number];
    }
    uses.erase(0);
    const auto low = std::distance(uses.begin(), uses.upper_bound(static_cast<int>(uses.size()) + 4));
    const bool is_whole =
        head.is_whole || end_of(sheet) != end_of(head.bytes) || std::count(sheet.begin(), sheet.end(), '\n') >= 8;
    if (is_whole && 4 * static_cast<std::size_t>(low) >= 3 * uses.size())
      return static_cast<std::size_t>(sheet.data() - head.bytes.data());
  }
  return std::string_view::npos;
}

/// A bye or a forfeit is written without a sheet.
std::string_view first_record(std::string_view text) {
  const std::string_view unplayed = typed::leading_written_pairing(text);
  return unplayed.empty() ? find_sheet(text) : unplayed;
}

std::string_view refuses(const Game& game) {
  if (!game.record.is_played() || game.record.result.ending == Ending::bye) return refusal_of_text(game);
  if (!game.record.is_standard()) return "a score sheet holds only 8x8 games from the usual start";
  if (game.verdict.is_sound() || game.record.details->sheet != nullptr) return {};
  Bitboard taken = 0;
  for (const Square move : game.record.moves) {
    if (!move.within(8) || (taken & bit(move)) != 0) return "a score sheet has no way to show its faulty move";
    taken |= bit(move);
  }
  return needs_colours(game);
}

/// A space and two characters, or more for a number that is too high for any move.
char* put_cell(char* at, int number, Cell at_start) {
  static constexpr auto cells = [] {
    std::array<std::array<char, 4>, 100> table{};
    for (int value = 0; auto& cell : table) {
      cell = {' ', value < 10 ? ' ' : static_cast<char>('0' + value / 10), static_cast<char>('0' + value % 10)};
      ++value;
    }
    return table;
  }();
  constexpr std::size_t width = 3;
  if (number >= std::ssize(cells)) {
    *at = ' ';
    return std::to_chars(at + 1, at + 6, number).ptr;
  }
  std::memcpy(at, cells[static_cast<std::size_t>(std::max(number, 0))].data(), sizeof cells[0]);
  if (number <= 0) at[width - 1] = number < 0 ? '?' : ".XO"[static_cast<int>(at_start)];
  return at + width;
}

Aspects write(const Game& game, Buffer& out) {
  const Record& record = game.record;
  const Aspects lost = write_captions(game, out);
  if (!record.is_played()) {
    out << '\n';
    return lost;
  }
  std::array<int, 64> numbers{};
  int placed = 0;
  for (const Square move : record.moves) {
    if (move.within(8)) numbers.at(move.index()) = ++placed;
  }
  if (const Sheet* sheet = record.details->sheet; sheet != nullptr && !game.verdict.is_sound()) {
    std::copy(sheet->cells.begin(), sheet->cells.end(), numbers.begin());
  }
  out << "    a  b  c  d  e  f  g  h\n";
  static const Board start;
  constexpr std::size_t most_bytes = 8 * (8 * std::string_view(" 32767").size() + 3) + 1;
  char* at = out.room(most_bytes);
  for (int row = 0; row < 8; ++row) {
    *at++ = static_cast<char>('1' + row);
    *at++ = ' ';
    for (int column = 0; column < 8; ++column) {
      const Square square(column, row);
      at = put_cell(at, numbers[static_cast<std::size_t>(square.index())], start.at(square));
    }
    *at++ = '\n';
  }
  *at++ = '\n';
  out.advance_to(at);
  return lost;
}

}  // namespace
}  // namespace flipbook::grid_records

constinit const flipbook::Format flipbook::grid_format{
    .name = "grid",
    .description = "score sheets: each move's number in its square",
    .extensions = "grid",
    .holds = typed::captioned_aspects,
    .recognise = grid_records::recognise,
    .open = open_reader<grid_records::GridReader>,
    .refuses = grid_records::refuses,
    .write = grid_records::write,
    .find_layout = grid_records::first_record,
    .record_name = "score sheet",
};
