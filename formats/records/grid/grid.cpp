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
#include "formats/records/grid/grid_moves.h"
#include "formats/records/grid/grid_panels.h"
#include "formats/records/grid/grid_table.h"

namespace flipbook::grid_records {
namespace {

using namespace typed;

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
    read_moves(table, builder);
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
