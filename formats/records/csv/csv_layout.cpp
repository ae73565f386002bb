#include "formats/records/csv/csv_layout.h"

#include "core/base/text.h"
#include "formats/records/captions/clauses.h"
#include "formats/records/csv/csv_cells.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/records/syntax/stray_text.h"

namespace flipbook::csv_records {
namespace {

using namespace typed;
using Role = Column::Role;

constexpr std::size_t rows_to_study = 40;
constexpr std::array separators{',', ';', '\t', '|'};
/// Fewer squares than this may be anything, unless a heading says that they are moves.
constexpr int fewest_moves = 4;

/// The number of squares in a cell that holds a move list and nothing else.
int squares_in_cell(std::string_view cell) {
  if (is_numbered_game(cell)) return static_cast<int>(count_numbers(cell));
  const NarrowText narrow(cell);
  const MoveRun run = find_moves(narrow.text());
  if (!run.is_game) return 0;
  const bool has_words = std::any_of(run.before.begin(), run.before.end(), is_letter) || run.after.size() > 3 ||
                         parse_caption(run.before).has_result();
  return has_words ? 0 : run.squares;
}

struct Row {
  std::string_view text;
  Cells cells;
  /// Empty until `squares` is first asked.
  mutable std::vector<int> known_squares;

  /// By cell.
  const std::vector<int>& squares() const {
    if (known_squares.empty()) std::ranges::transform(cells, std::back_inserter(known_squares), squares_in_cell);
    return known_squares;
  }
  bool has_move_list() const {
    return std::ranges::any_of(squares(), [](int count) { return count > 1; });
  }
};

std::vector<Row> first_rows(std::string_view text, char separator) {
  std::vector<Row> rows;
  CsvRow row;
  std::string scratch;
  if (!contains(text, separator)) return rows;
  while (!text.empty() && rows.size() < rows_to_study) {
    row.take(text, separator);
    if (row.is_blank()) continue;
    Cells& cells = rows.emplace_back(Row{row.text, {}}).cells;
    for (const std::string_view cell : row.cells) cells.emplace_back(cell_value(cell, scratch));
  }
  return rows;
}

/// The column in which most rows have a move list.
std::optional<std::size_t> moves_column(std::span<const Row> rows, int fewest_squares) {
  std::vector<int> votes;
  for (const Row& row : rows) {
    votes.resize(std::max(votes.size(), row.cells.size()));
    const std::vector<int>& squares = row.squares();
    const auto longest = std::max_element(squares.begin(), squares.end());
    // A move in each of many cells is a move list with separators, and no table.
    const bool stands_out = std::count_if(squares.begin(), squares.end(), [](int count) { return count > 0; }) <= 2;
    if (*longest >= fewest_squares && stands_out && row.cells.size() > 1) ++votes[longest - squares.begin()];
  }
  const auto best = std::max_element(votes.begin(), votes.end());
  return best != votes.end() && *best > 0 ? std::optional<std::size_t>(best - votes.begin()) : std::nullopt;
}

/// In a table with a column for each move, marks those columns.
bool mark_single_moves(const Cells& first, std::vector<Column>& columns) {
  const auto run = std::search_n(first.begin(), first.end(), fewest_moves, true,
                                 [](const std::string& cell, bool) { return parse_square(cell).has_value(); });
  const auto start = static_cast<std::size_t>(run - first.begin());
  std::size_t end = start;
  while (end < columns.size() && columns[end].role <= Role::other && is_digit(columns[end].heading.back())) ++end;
  if (run == first.end() || end < start + fewest_moves) return false;
  for (std::size_t i = start; i < end; ++i) columns[i].role = Role::moves;
  return true;
}

/// Whether the row has moves or a score, which no header has.
bool is_game(const Row& row) {
  const auto is_of_game = [](const std::string& cell) {
    const std::optional<Result> result = parse_result(cell);
    const std::optional<Square> square = parse_square(cell);
    return (result && result->form == Result::Form::score) || (square && square->within(8) && is_opening_move(*square));
  };
  return std::ranges::any_of(row.cells, is_of_game) || row.has_move_list();
}

/// One square in each row, beside a game's id that stays the same.
bool has_row_for_each_move(std::span<const Row> rows) {
  const auto has_one_move = [&](const Row& row) {
    return row.cells.size() == rows[0].cells.size() &&
           std::ranges::count_if(row.cells, [](const std::string& cell) { return parse_square(cell).has_value(); }) ==
               1 &&
           !row.has_move_list();
  };
  if (std::ssize(rows) < fewest_moves || !std::ranges::all_of(rows.first(fewest_moves), has_one_move)) return false;
  for (std::size_t i = 0; i < rows[0].cells.size(); ++i) {
    const auto is_same = [&](const Row& row) { return row.cells[i] == rows[0].cells[i]; };
    if (!rows[0].cells[i].empty() && !parse_square(rows[0].cells[i]) &&
        std::ranges::all_of(rows.first(fewest_moves), is_same))
      return true;
  }
  return false;
}

/// `rows` start with what may be the header of a table of games.
std::optional<Layout> headed_games(std::span<const Row> rows, const Head& head) {
  const Cells& header = rows[0].cells;
  const std::span<const Row> below = rows.subspan(1);
  if (header.size() < 2 || is_game(rows[0])) return std::nullopt;
  const Cells first = below.empty() ? Cells{} : below[0].cells;
  Layout layout{.columns = columns_by_header(header, first, head.columns, false)};
  std::vector<Column>& columns = layout.columns.list;
  const auto known = std::ranges::count_if(columns, [](const Column& column) { return column.role > Role::other; });
  const bool names_moves = layout.columns.has(Role::moves);
  // Headings in a language that we do not know still fill their row, as a title does not.
  const bool fills_row = header.size() == first.size() && std::ranges::count(header, "") == 0 && is_game(below[0]);
  if (names_moves) return known > 1 || moves_column(below, 1) ? std::optional(layout) : std::nullopt;
  if (known == 0 && !fills_row) return std::nullopt;
  if (mark_single_moves(first, columns)) return layout;
  if (has_row_for_each_move(below)) {
    layout.objection = "this table has a row for each move; give each game one row, with all its moves in one cell";
    return layout;
  }
  const std::optional<std::size_t> moves = moves_column(below, known == 0 ? fewest_moves : 2);
  if (!moves || *moves >= columns.size() || columns[*moves].is_chosen) return std::nullopt;
  if (known == 0 && !columns_by_content(first, *moves, head.columns)) return std::nullopt;
  std::vector<ColumnChoice> choices(head.columns.begin(), head.columns.end());
  choices.push_back({std::to_string(*moves + 1), "moves"});
  return Layout{.columns = columns_by_header(header, first, choices, false)};
}

/// A header with two players, or a winner and a loser, above rows that have no moves.
std::optional<Layout> headed_results(std::span<const Row> rows, const Head& head) {
  if (rows.size() < 2 || rows[0].cells.size() < 2 || is_game(rows[0])) return std::nullopt;
  Layout layout{.columns = columns_by_header(rows[0].cells, rows[1].cells, head.columns, true),
                .is_results_list = true};
  return std::ranges::count_if(layout.columns.list, &Column::is_player) == 2 ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> unheaded_games(std::span<const Row> rows, const Head& head) {
  const auto moves = moves_column(rows.first(1), fewest_moves);
  const auto alike =
      std::ranges::count_if(rows, [&](const Row& row) { return row.cells.size() == rows[0].cells.size(); });
  if (!moves || 2 * alike <= std::ssize(rows)) return std::nullopt;
  const auto columns = columns_by_content(rows[0].cells, *moves, head.columns);
  return columns ? std::optional(Layout{.columns = *columns}) : std::nullopt;
}

/// What a lone number or letter means shows only in the rest of its column.
void study_cells(std::span<const Row> rows, Columns& table) {
  std::vector<Column>& columns = table.list;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < std::min(row.cells.size(), columns.size()); ++i) {
      const int number = parse_integer(row.cells[i]).value_or(0);
      if (number < 0 || number > 2) columns[i].numbers = Column::Numbers::margins;
      if (is_half_point(row.cells[i])) columns[i].numbers = Column::Numbers::points;
      columns[i].has_black_letter |= is_black_letter(row.cells[i], table);
    }
  }
}

using TableFinder = std::optional<Layout> (*)(std::span<const Row> rows, const Head& head);

/// The first table of one kind, which titles may precede and games may not.
std::optional<Layout> find_table(const Head& head, char separator, std::span<const Row> rows, TableFinder find) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (auto layout = find(rows.subspan(i), head)) {
      layout->separator = separator;
      study_cells(rows, layout->columns);
      layout->offset = layout->preamble_bytes = static_cast<std::size_t>(rows[i].text.data() - head.bytes.data());
      if (find == unheaded_games) return layout;
      layout->header = rows[i].text;
      layout->preamble_bytes = std::min(layout->offset + rows[i].text.size() + 1, head.bytes.size());
      return layout;
    }
    if (find_moves(rows[i].text).squares >= fewest_moves || moves_column(rows.subspan(i, 1), fewest_moves)) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Layout> find_layout(const Head& head) {
  std::array<std::vector<Row>, separators.size()> rows;
  std::ranges::transform(separators, rows.begin(), [&](char separator) { return first_rows(head.bytes, separator); });
  for (const TableFinder find : {headed_games, unheaded_games, headed_results}) {
    std::optional<Layout> widest;
    for (std::size_t i = 0; i < separators.size(); ++i) {
      auto layout = find_table(head, separators.at(i), rows.at(i), find);
      if (layout && (!widest || layout->columns.list.size() > widest->columns.list.size())) widest = std::move(layout);
    }
    if (widest) return widest->is_results_list && holds_games(head.bytes) ? std::nullopt : widest;
  }
  return std::nullopt;
}

}  // namespace flipbook::csv_records
