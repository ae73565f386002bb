#include "formats/records/csv/csv_layout.h"

#include "core/base/text.h"
#include "core/record/date.h"
#include "formats/records/captions/caption.h"
#include "formats/records/captions/headings.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/records/syntax/stray_text.h"

namespace flipbook::csv_records {
namespace {

using namespace typed;
using Role = Column::Role;
using Cells = std::vector<std::string>;

constexpr std::size_t rows_to_study = 40;

struct Row {
  std::string_view text;
  Cells cells;
};

std::vector<Row> first_rows(std::string_view text, char separator) {
  std::vector<Row> rows;
  CsvRow row;
  std::string scratch;
  while (!text.empty() && rows.size() < rows_to_study) {
    row.take(text, separator);
    if (row.is_blank()) continue;
    Cells& cells = rows.emplace_back(Row{row.text, {}}).cells;
    for (const std::string_view cell : row.cells) cells.emplace_back(cell_value(cell, scratch));
  }
  return rows;
}

/// The number of squares in a cell that holds a move list and nothing else.
int squares_in_cell(std::string_view cell) {
  if (is_numbered_game(cell)) return static_cast<int>(count_numbers(cell));
  const NarrowText narrow(cell);
  const MoveRun run = find_moves(narrow.text());
  const bool has_words = std::any_of(run.before.begin(), run.before.end(), is_letter) || run.after.size() > 3 ||
                         parse_caption(run.before).has_result();
  return run.is_game && !has_words ? run.squares : 0;
}

Column column_for(const std::string& text, bool holds_numbers) {
  const ColumnHeading heading = read_heading(text);
  const Sorts& sorts = heading.sorts;
  const auto with = [&](Role role) {
    return Column{role, Field::comment, text,
                  sorts.meets({Sort::numbered, Sort::other, Sort::rating, Sort::clock, Sort::id})};
  };
  if (sorts.has(Sort::theoretical))
    return with(sorts.has(Sort::empties) ? Role::theoretical_empties : Role::theoretical);
  if (heading.side && sorts.has(Sort::id))
    return {Role::tag, Field::comment, heading.side == Colour::black ? "black_id" : "white_id", true};
  const bool counts =
      sorts.meets({Sort::result, Sort::discs}) ||
      (holds_numbers && !sorts.meets({Sort::rating, Sort::clock, Sort::player, Sort::other, Sort::numbered}) &&
       sorts.has(Sort::initial));
  if (heading.side && counts) return with(heading.side == Colour::black ? Role::black_count : Role::white_count);
  if (const auto field = heading.field()) return {Role::field, *field, text};
  if (sorts.meets({Sort::winner, Sort::loser}) && !counts && !sorts.has(Sort::id))
    return with(sorts.has(Sort::winner) ? Role::winner : Role::loser);
  if (counts || sorts.has(Sort::ahead)) return with(Role::result);
  if (sorts.has(Sort::ending)) return with(Role::ending);
  return with(sorts.has(Sort::start) ? Role::start : Role::tag);
}

bool is_player(const Column& column) { return column.role == Role::field && column.field <= Field::white; }

/// "Black, Score, White, Score" and "Black, White, Discs, Discs": like headings are the two sides' in turn.
void pair_up(std::vector<Column>& columns, const Row* first) {
  std::vector<Column*> players;
  std::vector<Column*> counts;
  std::vector<Column*> unsided;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Column& column = columns[i];
    const bool holds_pair =
        first != nullptr && i < first->cells.size() && !first->cells[i].empty() && !parse_margin(first->cells[i]);
    if (column.role == Role::tag && read_heading(column.heading).sorts.has(Sort::player)) unsided.push_back(&column);
    if (is_player(column)) players.push_back(&column);
    if (column.role == Role::result && !holds_pair) counts.push_back(&column);
  }
  if (players.empty() && unsided.size() == 2) {
    *unsided[0] = {Role::field, Field::black, unsided[0]->heading};
    *unsided[1] = {Role::field, Field::white, unsided[1]->heading};
  }
  if (counts.size() != 2) return;
  const bool is_white_first = !players.empty() && players[0]->field == Field::white;
  counts[0]->role = is_white_first ? Role::white_count : Role::black_count;
  counts[1]->role = is_white_first ? Role::black_count : Role::white_count;
}

/// A header with two players, or a winner and a loser, above rows that have no moves.
std::optional<Layout> results_list(const Row& header, std::span<const Row> below) {
  Layout layout{.is_results_list = true};
  for (const std::string& heading : header.cells)
    layout.columns.push_back(
        column_for(heading.empty() ? "column_" + std::to_string(layout.columns.size() + 1) : heading, false));
  const bool names_players = std::ranges::any_of(layout.columns, is_player);
  for (Column& column : layout.columns) {
    if (names_players || (column.role != Role::winner && column.role != Role::loser)) continue;
    column = {Role::field, column.role == Role::winner ? Field::black : Field::white, column.heading};
  }
  pair_up(layout.columns, below.empty() ? nullptr : below.data());
  if (std::ranges::count_if(layout.columns, is_player) != 2 || below.empty()) return std::nullopt;
  const ColumnHeading first = read_heading(std::ranges::find_if(layout.columns, is_player)->heading);
  layout.lacks_colours = first.is_numbered || !first.side;
  return layout;
}

/// The column in which most rows have a move list.
std::optional<std::size_t> moves_column(std::span<const Row> rows, int fewest_squares) {
  std::vector<int> votes;
  for (const Row& row : rows) {
    votes.resize(std::max(votes.size(), row.cells.size()));
    std::vector<int> squares;
    squares.reserve(row.cells.size());
    for (const std::string& cell : row.cells) squares.push_back(squares_in_cell(cell));
    const auto longest = std::max_element(squares.begin(), squares.end());
    // A move in each of many cells is a move list with separators, and no table.
    const bool stands_out = std::count_if(squares.begin(), squares.end(), [](int count) { return count > 0; }) <= 2;
    if (*longest >= fewest_squares && stands_out && row.cells.size() > 1) ++votes[longest - squares.begin()];
  }
  const auto best = std::max_element(votes.begin(), votes.end());
  return best != votes.end() && *best > 0 ? std::optional<std::size_t>(best - votes.begin()) : std::nullopt;
}

/// In a table with a column for each move, marks those columns.
bool mark_single_moves(const Row& first, std::vector<Column>& columns) {
  constexpr int fewest_moves = 4;
  const auto run = std::search_n(first.cells.begin(), first.cells.end(), fewest_moves, true,
                                 [](const std::string& cell, bool) { return parse_square(cell).has_value(); });
  const auto start = static_cast<std::size_t>(run - first.cells.begin());
  if (run == first.cells.end() || start + fewest_moves > columns.size()) return false;
  std::size_t end = start;
  for (; end < columns.size() && columns[end].role == Role::tag && is_digit(columns[end].heading.back()); ++end) {
  }
  if (end < start + fewest_moves) return false;
  for (std::size_t i = start; i < end; ++i) columns[i].role = Role::moves;
  return true;
}

std::optional<std::vector<Column>> columns_by_header(const Row& header, std::span<const Row> below) {
  if (header.cells.size() < 2) return std::nullopt;
  std::vector<Column> columns;
  std::optional<std::size_t> named_moves;
  int known = 0;
  for (const std::string& heading : header.cells) {
    if (squares_in_cell(heading) > 1) return std::nullopt;
    const std::size_t index = columns.size();
    const bool holds_numbers = !below.empty() && index < below[0].cells.size() && parse_margin(below[0].cells[index]);
    if (is_moves_heading(heading) && !holds_numbers && !named_moves) named_moves = index;
    columns.push_back(column_for(heading.empty() ? "column_" + std::to_string(index + 1) : heading, holds_numbers));
    known += columns.back().role != Role::tag ? 1 : 0;
  }
  if (!named_moves && known == 0) return std::nullopt;
  if (named_moves || below.empty() || !mark_single_moves(below[0], columns)) {
    const auto found_moves = moves_column(below, named_moves ? 1 : 2);
    if (!found_moves && !(named_moves && known > 0)) return std::nullopt;
    const std::size_t moves = named_moves ? *named_moves : *found_moves;
    if (moves >= columns.size()) return std::nullopt;
    columns[moves].role = Role::moves;
  }
  pair_up(columns, below.empty() ? nullptr : below.data());
  return columns;
}

/// Without a header: a result and a date look like what they are, and the last two columns of words are the players.
std::optional<std::vector<Column>> columns_by_content(const Row& first, std::size_t moves) {
  std::vector<Column> columns;
  std::vector<std::size_t> words;
  for (const std::string& cell : first.cells) {
    Column column{Role::tag, Field::comment, "column_" + std::to_string(columns.size() + 1)};
    const auto result = parse_result(cell);
    const Date date = parse_date(cell);
    if (columns.size() == moves) {
      column.role = Role::moves;
    } else if (result && result->is_known() && cell.size() > 1) {
      column.role = Role::result;
    } else if (date.year != 0 && is_digit(cell[0]) &&
               (date.month != 0 || (cell.size() == 4 && date.year > 1970 && date.year < 2100 && !columns.empty()))) {
      column = {Role::field, Field::date, {}};
    } else if (!cell.empty() && !parse_margin(cell)) {
      // "Ash 35-29 Birch, f5d6…" and "Ash 35-29 Birch; Jr" are captions of a move list.
      if (const Caption caption = parse_caption(cell); caption.has_names() || caption.has_result()) return std::nullopt;
      words.push_back(columns.size());
    }
    columns.push_back(column);
  }
  if (words.size() == 1 || (words.empty() && trim(first.text, ",;|\"") == trim(first.cells[moves], ",;|")))
    return std::nullopt;
  // Words after the moves are a remark, if there are enough before them.
  if (words.size() > 2 && words[1] < moves) std::erase_if(words, [&](std::size_t column) { return column > moves; });
  for (std::size_t i = 0; words.size() >= 2 && i < 3; ++i) {
    // Each count follows its name, or both follow the second name, or the first.
    const std::size_t black = (i == 1 ? words.back() : words[words.size() - 2]) + 1;
    const std::size_t white = i == 0 ? words.back() + 1 : black + 1;
    const auto count_at = [&](std::size_t at) {
      return at < first.cells.size() ? parse_integer<std::uint8_t>(first.cells[at]) : std::nullopt;
    };
    if (!could_be_disc_counts(count_at(black).value_or(99), count_at(white).value_or(99))) continue;
    columns[black].role = Role::black_count;
    columns[white].role = Role::white_count;
    break;
  }
  constexpr std::array fields{Field::white, Field::black, Field::event};
  for (std::size_t i = 0; i < std::min(words.size(), fields.size()); ++i)
    columns[words[words.size() - 1 - i]] = {Role::field, fields.at(i), {}};
  return columns;
}

std::optional<Layout> layout_with(char separator, const Head& head, bool by_header) {
  const std::vector<Row> rows = first_rows(head.bytes, separator);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto offset = static_cast<std::size_t>(rows[i].text.data() - head.bytes.data());
    const auto rest = std::span(rows).subspan(i);
    if (by_header) {
      const std::size_t end = std::min(offset + rows[i].text.size() + 1, head.bytes.size());
      if (auto columns = columns_by_header(rows[i], rest.subspan(1)))
        return Layout{separator, *columns, std::string(rows[i].text), offset, end};
    } else if (const auto moves = moves_column(rest.first(1), 4)) {
      const auto is_alike = [&](const Row& row) { return row.cells.size() == rows[i].cells.size(); };
      if (2 * static_cast<std::size_t>(std::count_if(rest.begin(), rest.end(), is_alike)) <= rest.size()) break;
      if (auto columns = columns_by_content(rows[i], *moves)) return Layout{separator, *columns, {}, offset, offset};
      break;
    }
    if (find_moves(rows[i].text).squares >= 4) break;
  }
  return std::nullopt;
}

}  // namespace

bool is_moves_heading(std::string_view heading) { return read_heading(heading).sorts.has(Sort::moves); }

std::optional<Layout> find_layout(const Head& head) {
  for (const bool by_header : {true, false}) {
    std::optional<Layout> widest;
    for (const char separator : {',', ';', '\t', '|'}) {
      auto layout = contains(head.bytes, separator) ? layout_with(separator, head, by_header) : std::nullopt;
      if (layout && (!widest || layout->columns.size() > widest->columns.size())) widest = std::move(layout);
    }
    if (widest) return widest;
  }
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<Row> rows =
        contains(head.bytes, separator) ? first_rows(head.bytes, separator) : std::vector<Row>{};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      auto layout = rows[i].cells.size() < 2 ? std::nullopt : results_list(rows[i], std::span(rows).subspan(i + 1));
      if (!layout) continue;
      if (holds_games(head.bytes)) return std::nullopt;
      layout->separator = separator;
      layout->header = rows[i].text;
      layout->offset = static_cast<std::size_t>(rows[i].text.data() - head.bytes.data());
      layout->preamble_bytes = std::min(layout->offset + rows[i].text.size() + 1, head.bytes.size());
      return layout;
    }
  }
  return std::nullopt;
}

}  // namespace flipbook::csv_records
