// Spreadsheets and data sets: a row for each game, with its moves in one cell.

#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/caption_reader.h"
#include "formats/records/captions/headings.h"
#include "formats/records/csv/csv_cells.h"
#include "formats/records/csv/csv_layout.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/records/syntax/result_claims.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/system/failure.h"

namespace flipbook::csv_records {
namespace {

using namespace typed;

/// In place of the moves of a result that came from a list.
constexpr std::string_view listed_mark = "listed";

constexpr std::string_view another_header =
    "this is another header, and the rows below it are read by the first; put each table in a file of its own";

constexpr Vocabulary vocabulary{
    .fields = {}, .theoretical = "theoretical", .theoretical_empties = "theoretical_empties"};

constexpr std::string_view header =
    "event,round,date,black,white,result,moves,ending,theoretical,theoretical_empties,start,"
    "site,black_rating,white_rating,black_clock,white_clock,variant,komi,comment\n";

/// No board bears out a list's score, so it must be possible by itself.
void check_listed_score(RecordBuilder& builder) {
  constexpr int fewest_discs = 13;
  const Result result = builder.result();
  if (result.form != Result::Form::score) return;
  const int total = result.black + result.white;
  if (total > builder.shape().squares()) {
    builder.warn(Fault::too_many_discs, nullptr, to_string(result.score()) + " is more discs than the board holds");
  } else if (total > 0 && total < fewest_discs) {
    builder.result() = {
        .form = Result::Form::winner, .ending = result.ending, .winner = winner_by(result.score().margin())};
    builder.warn(Fault::unread_result, nullptr,
                 to_string(result.score()) + " is too few discs for a game, so it gives only the winner");
  }
}

class CsvReader : public Reader {
 public:
  explicit CsvReader(const ReadContext& context) {
    auto layout = find_layout(context.head);
    if (!layout) throw Failure("no column holds move lists; head one with 'moves'");
    if (!layout->objection.empty()) throw Failure(std::string(layout->objection));
    layout_ = std::move(*layout);
    first_round_ = round_of_tab(context.head.name);
    numbering_ = numbering_of_lists(context.head.bytes);
    // In our own files a blank cell is a value that is not known, and a comment is no result.
    is_our_own_ = layout_.header == trim(header);
    for (std::string_view titles = context.head.bytes.substr(0, layout_.offset); !titles.empty();) {
      const std::string_view round = parse_caption(take_until(titles, '\n')).field(Field::round);
      if (!round.empty()) first_round_ = round;
    }
  }

  std::size_t preamble_bytes() const override { return layout_.preamble_bytes; }

  bool is_results_list() const override { return layout_.is_results_list; }
  std::string_view header_line() const override { return layout_.header; }

  std::size_t whole_records(std::string_view bytes) const override {
    if (!contains(bytes, '"')) return whole_lines(bytes).size();
    return whole_rows(bytes, layout_.separator).size();
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    if (block.is_first && !first_round_.empty()) builder.add_heading(Field::round, first_round_);
    CsvRow row;
    for (std::string_view rest = block.bytes; !rest.empty();) {
      row.take(rest, layout_.separator);
      if (row.is_blank() || row.text == layout_.header || trim(row.text, "|:-=+,;").empty()) continue;
      if (is_subtitle(row)) {
        const std::string_view round = parse_caption(trim(row.cells[0], "\"")).field(Field::round);
        if (!round.empty()) builder.add_heading(Field::round, round);
        continue;
      }
      read_row(row, builder);
      builder.finish(row.text);
    }
  }

 private:
  /// A row such as "Round 2" between the games.
  bool is_subtitle(const CsvRow& row) const {
    if (row.cells.size() == 1 && is_remark(row.text)) return true;
    if (!is_digit(row.text[0]) && is_total(trim(row.cells[0], "\":"))) return !find_moves(row.text).is_game;
    const auto is_empty = [](std::string_view cell) { return trim(cell, "\"").empty(); };
    if (!std::all_of(row.cells.begin() + 1, row.cells.end(), is_empty)) return false;
    // A lone name or move list, or a row with no separator at all, may as well be a game that was cut short.
    const Column& first = layout_.columns.list[0];
    const bool could_be_game = row.cells.size() == 1 || first.role == Column::Role::moves ||
                               (first.role == Column::Role::field && first.field <= Field::white);
    if (could_be_game && parse_caption(trim(row.cells[0], "\"")).field(Field::round).empty()) return false;
    return row.open_quote == nullptr && !parse_integer(trim(row.cells[0])) && !find_moves(row.text).is_game;
  }

  bool has_only_headings(const CsvRow& row) const {
    return std::ranges::all_of(row.cells, [&](std::string_view cell) {
      return std::ranges::count(layout_.columns.list, trim(cell, "\""), &Column::heading) > 0;
    });
  }

  void read_row(const CsvRow& row, RecordBuilder& builder) const {
    if (row.open_quote != nullptr) return builder.fail(Fault::syntax, row.open_quote, "this quote is never closed");
    if (layout_.is_results_list && has_only_headings(row)) return builder.fail(Fault::syntax, nullptr, another_header);
    RowNotes notes{layout_.columns};
    std::string scratch;
    bool has_moves = false;
    bool is_listed = layout_.is_results_list;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      std::string_view value = without_formula_guard(cell_value(row.cells[i], scratch));
      if (value.empty() ||
          (is_ditto_mark(value) && i < layout_.columns.list.size() && is_carried(layout_.columns.list[i])))
        continue;
      if (!scratch.empty()) value = builder.keep(value);
      scratch.clear();
      if (i >= layout_.columns.list.size()) {
        return builder.fail(
            Fault::syntax, row.cells[i].data(),
            "the row has more cells than the table has columns; a separator within a name needs quotes");
      }
      const Column& column = layout_.columns.list[i];
      if (column.role == Column::Role::moves && value == listed_mark) {
        is_listed = true;
        continue;
      }
      read_cell(column, value, row.cells[i].data(), notes, builder);
      has_moves |= column.role == Column::Role::moves;
      if (is_carried(column) && !is_our_own_) builder.add_heading(column.field, value);
    }
    if (is_our_own_) notes.remarks.clear();
    notes.settle(builder);
    const Ending ending = builder.result().ending;
    if (is_listed) {
      builder.set_listed();
      check_listed_score(builder);
    } else if (builder.move_count() == 0 && (has_moves || !builder.has_start()) && ending != Ending::forfeited &&
               ending != Ending::bye) {
      builder.fail(Fault::syntax, nullptr, "the row has no moves");
    }
  }

  /// A merged cell, or one with a ditto mark, has the value of the row above.
  static bool is_carried(const Column& column) {
    return column.role == Column::Role::field && column.field >= Field::event && column.field <= Field::site;
  }

  void read_cell(const Column& column, std::string_view value, const char* place, RowNotes& notes,
                 RecordBuilder& builder) const {
    using Role = Column::Role;
    ResultClaims& result = notes.claims;
    const RowNotes::Cell cell{&column, value, place};
    switch (column.role) {
      case Role::field:
        if (column.field == Field::comment) notes.remarks.push_back(cell);
        if (column.field <= Field::white && !is_our_own_ && is_bye(value)) {
          notes.has_bye = true;
          return;
        }
        return builder.set(column.field, value);
      case Role::moves:
        if (value.size() < 16 && read_heading(value).topic == ColumnHeading::Topic::moves)
          builder.fail(Fault::syntax, place, another_header);
        if (!is_letter(value[0]) && count_numbers(value) > 1) return read_numbered_moves(value, numbering_, builder);
        if (is_unplayed(value)) return notes.results.push_back(cell);
        return read_move_field(value, builder);
      case Role::result: return notes.read_result(cell, builder);
      case Role::theoretical: return vocabulary.read(vocabulary.theoretical, value, place, builder);
      case Role::theoretical_empties: return vocabulary.read(vocabulary.theoretical_empties, value, place, builder);
      case Role::winner:
      case Role::loser: return notes.read_side(cell, builder);
      case Role::start:
        if (const auto board = Board::parse(value)) return builder.set_start(*board);
        if (value.size() > 16) return read_start(value, place, builder);
        notes.others.push_back(cell);
        break;
      case Role::black_count: return result.read_count(Colour::black, value, place, builder);
      case Role::white_count: return result.read_count(Colour::white, value, place, builder);
      case Role::ending:
        if (const auto ending = parse_ending(value)) {
          // Under our own heading it is a field. Under any other it must fit the score and the board.
          if (column.heading == "ending" || column.is_chosen) builder.result().ending = *ending;
          if (builder.result().ending != *ending) notes.remarks.push_back({&column, to_string(*ending), place});
          return;
        }
        notes.remarks.push_back(cell);
        break;
      case Role::unread:
      case Role::other: notes.others.push_back(cell); break;
    }
    builder.add_tag(column.heading, value);
  }

  Layout layout_;
  bool is_our_own_ = false;
  std::optional<Numbering> numbering_;
  /// From a title above the header, or a workbook's tab.
  std::string first_round_;
};

std::size_t recognise(const Head& head) {
  const auto layout = find_layout(head);
  return layout ? layout->offset : std::string_view::npos;
}

Aspects write(const Game& game, Buffer& out) {
  const Record& record = game.record;
  const auto cell = [&](std::string_view value) {
    write_csv_cell(out, value);
    out << ',';
  };
  cell(record[Field::event]);
  cell(record[Field::round]);
  cell(date_text(record, '-'));
  cell(record[Field::black]);
  cell(record[Field::white]);
  cell(to_string(record.result));
  write_moves(game, out);
  if (game.verdict.status == Status::listed) out << listed_mark;
  out << ',';
  cell(record.result.ending == Ending::played_out ? "" : to_string(record.result.ending));
  cell(record.theoretical.is_known() ? std::to_string(record.theoretical.score) : "");
  cell(record.theoretical.is_known() && record.theoretical.empties != 0 ? std::to_string(record.theoretical.empties)
                                                                        : "");
  cell(record.is_standard() && (game.verdict.moves > 0 || !record.is_played()) ? "" : record.start().text());
  for (const Field field : std::span(all_fields).subspan(static_cast<std::size_t>(Field::site))) cell(record[field]);
  out.data()[out.size() - 1] = '\n';
  return {};
}

}  // namespace
}  // namespace flipbook::csv_records

constinit const flipbook::Format flipbook::csv_format{
    .name = "csv",
    .description = "spreadsheets and data sets, with any usual separator",
    .extensions = "csv",
    .holds = Aspects::all() - Aspects{{},
                                      {Aspect::evaluations, Aspect::times, Aspect::move_comments, Aspect::variations,
                                       Aspect::markup, Aspect::tags}},
    .recognise = csv_records::recognise,
    .open = open_reader<csv_records::CsvReader>,
    .refuses = needs_colours,
    .write = csv_records::write,
    .prologue = csv_records::header,
};
