#include "formats/records/grid/grid_table.h"

#include <fmt/format.h>

#include <optional>
#include <tuple>

#include "core/base/arena.h"
#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/rules/symmetry.h"

namespace flipbook::grid_records {
namespace {

using RowCells = std::span<const GridCell>;

/// A line, with the cells that are left of it.
struct Row {
  std::string_view text;
  RowCells cells;
  /// False if it is empty.
  bool is_row = false;
  bool has_separators = false;
  bool is_reversed = false;
};

bool is_filled(const GridCell& cell) { return cell.kind != GridCell::Kind::blank; }
bool is_centre(int line) { return line == 3 || line == 4; }

/// For each place on the line, the column that it is in. A gap as wide as a column is a column without moves.
std::vector<std::size_t> number_columns(const std::vector<bool>& is_covered) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < is_covered.size(); ++i) {
    if (is_covered[i] && (i == 0 || !is_covered[i - 1])) starts.push_back(i);
  }
  std::vector<std::size_t> steps;
  for (std::size_t i = 1; i < starts.size(); ++i) steps.push_back(starts[i] - starts[i - 1]);
  std::sort(steps.begin(), steps.end());
  const std::size_t pitch = steps.empty() ? 1 : steps[(steps.size() - 1) / 2];
  std::vector<std::size_t> column_at(is_covered.size());
  std::size_t column = 0;
  std::size_t gap = 0;
  for (std::size_t i = starts.empty() ? 0 : starts[0]; i < is_covered.size(); ++i) {
    if (is_covered[i] && gap > 0) column += starts.size() < 8 ? 1 + (gap - 1) / pitch : 1;
    gap = is_covered[i] ? 0 : gap + 1;
    column_at[i] = column;
  }
  return column_at;
}

/// Puts cells that only spaces part into the columns under which they stand. False if they do not stand in columns.
bool align(std::vector<Row*>& lines, Arena& arena) {
  std::vector<bool> is_covered;
  for (const Row* line : lines) {
    for (const GridCell& cell : line->cells) {
      is_covered.resize(std::max<std::size_t>(is_covered.size(), cell.right + 1U));
      for (std::size_t i = cell.left; i < cell.right; ++i) is_covered[i] = true;
    }
  }
  const std::vector<std::size_t> column_at = number_columns(is_covered);
  std::vector<std::vector<GridCell>> aligned;
  for (const Row* line : lines) {
    std::vector<GridCell>& row = aligned.emplace_back();
    for (const GridCell& cell : line->cells) {
      if (column_at[cell.left] < row.size()) return false;
      row.resize(column_at[cell.left]);
      row.push_back(cell);
    }
  }
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i]->cells = arena.keep_all<GridCell>(aligned[i]);
  return true;
}

/// How unlikely this cell is on that square.
int doubt_about(const GridCell& cell, Square square) {
  const bool is_in_centre = is_centre(square.column()) && is_centre(square.row());
  const int across = std::abs(2 * square.column() - 7);
  const int down = std::abs(2 * square.row() - 7);
  if (cell.kind == GridCell::Kind::disc) return is_in_centre ? 0 : 10;
  if (cell.kind != GridCell::Kind::number) return 0;
  if (is_in_centre) return 100;
  if (cell.number == 1)
    return across + down != 4 ? 10 : turned(square, opening_symmetry(square)) != Square(5, 4) ? 1 : 0;
  return cell.number == 2 && std::max(across, down) > 3 ? 5 : 0;
}

class Layout {
 public:
  Layout(std::span<const std::string_view> lines, Arena& arena, GridTable& result) : arena_(arena), result_(result) {
    rows_.reserve(lines.size());
    for (const std::string_view text : lines) {
      const GridLine& line = GridLine::of(text);
      if (line.kind == GridLine::Kind::labels) labels_ = row_of(line);
      if (!line.aside.empty()) result_.asides.push_back(line.aside);
      const bool is_empty = line.kind == GridLine::Kind::empty_row || trim_front(line.text).empty();
      if (line.kind == GridLine::Kind::row || (is_empty && !rows_.empty())) rows_.push_back(row_of(line));
    }
    // An empty line is a row without moves, unless the sheet has no room for it or one follows every row.
    const auto is_empty = [](const Row& row) { return !row.is_row; };
    const auto empties = static_cast<std::size_t>(std::count_if(rows_.begin(), rows_.end(), is_empty));
    if (rows_.size() > 8 || (empties > 1 && 2 * empties + 1 >= rows_.size())) std::erase_if(rows_, is_empty);
    if (rows_.empty()) rows_.push_back(row_of(GridLine::of(lines[0])));
    if (rows_.size() < 8) doubt(rows_[0], fmt::format("the sheet has {} rows, not 8", rows_.size()));
  }

  void fill() {
    const bool are_spaced = std::none_of(rows_.begin(), rows_.end(), [](const Row& row) { return row.has_separators; });
    if (rows_.size() > 8) return fail(rows_[8], fmt::format("the sheet has {} rows, not 8", rows_.size()));
    take_row_labels(true);
    take_row_labels(false);
    if (are_spaced && !place_spaced_cells()) return;
    const auto corner = find_corner();
    if (!corner)
      return fail(widest_row(), rows_.size() < 8 && width() <= 8
                                    ? fmt::format("the sheet has {} rows, not 8", rows_.size())
                                : width() >= 16 ? "there is more than one sheet on these lines; put each below the last"
                                                : "the sheet is more than 8 cells wide");
    const auto [left, top] = *corner;
    for (int row = -top; const Row& line : rows_) {
      const std::span squares = std::span(result_.cells).subspan(8 * (row_step_ < 0 ? 7 - row : row), 8);
      const int first = std::max(left, 0);
      const int end = std::min(left + 8, static_cast<int>(line.cells.size()));
      if (first < end) std::copy(line.cells.begin() + first, line.cells.begin() + end, squares.begin() + first - left);
      if (labels_ && labels_->is_reversed) std::ranges::reverse(squares);
      ++row;
    }
  }

 private:
  Row row_of(const GridLine& line) {
    return {line.text, arena_.keep_all<GridCell>(line.cells), line.kind == GridLine::Kind::row, line.has_separators,
            line.is_reversed};
  }

  void fail(const Row& row, std::string why) {
    result_.fault = std::move(why);
    result_.fault_place = row.text.data();
  }

  void doubt(const Row& row, std::string why) {
    if (!result_.doubt.empty()) return;
    result_.doubt = std::move(why);
    result_.fault_place = row.text.data();
  }

  /// By the labels if the cells stand under them, and otherwise by each other.
  bool align_rows(bool by_labels) {
    const std::vector<Row> kept = rows_;
    Row labels = by_labels ? *labels_ : rows_[0];
    std::vector<Row*> lines;
    if (by_labels) lines.push_back(&labels);
    for (Row& row : rows_) lines.push_back(&row);
    if (align(lines, arena_) && width() <= 8 && (!by_labels || labels.cells.size() == 8) && find_corner()) return true;
    rows_ = kept;
    return false;
  }

  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const RowCells cells = rows_[row].cells;
      for (std::size_t column = 0; column < cells.size(); ++column)
        visit(static_cast<int>(column), static_cast<int>(row), cells[column]);
    }
  }

  const Row& widest_row() const {
    return *std::max_element(rows_.begin(), rows_.end(),
                             [](const Row& a, const Row& b) { return a.cells.size() < b.cells.size(); });
  }
  int width() const { return static_cast<int>(widest_row().cells.size()); }

  /// No column of moves counts from 1 to 8, since the first moves are played near the centre.
  void take_row_labels(bool on_left) {
    std::array<RowCells::iterator, 8> room;
    const std::span labels(room.data(), rows_.size());
    for (auto label = labels.begin(); const Row& row : rows_) {
      const auto last = std::find_if(row.cells.rbegin(), row.cells.rend(), is_filled);
      if (last == row.cells.rend()) return;
      *label++ = on_left ? std::find_if(row.cells.begin(), row.cells.end(), is_filled) : std::prev(last.base());
      // Only one label may be wrong.
      if (label == labels.begin() + 2 && labels[0]->number > 8 && labels[1]->number > 8) return;
    }
    for (const int step : {1, -1}) {
      const auto is_in_order = [&](std::size_t i) {
        return labels[i]->number == static_cast<int>(step > 0 ? i + 1 : 8 - i);
      };
      std::size_t in_order = 0;
      for (std::size_t i = 0; i < labels.size(); ++i) in_order += is_in_order(i) ? 1 : 0;
      if (in_order < std::max<std::size_t>(rows_.size() - 1, 4)) continue;
      row_step_ = step;
      const std::size_t model = is_in_order(0) ? 0 : 1;
      const std::ptrdiff_t column = labels[model] - rows_[model].cells.begin();
      for (std::size_t i = 0; i < labels.size(); ++i) {
        RowCells& cells = rows_[i].cells;
        // A row whose label is left blank keeps its first move.
        if (on_left && rows_[i].has_separators && !is_in_order(i))
          labels[i] = std::min(labels[i], cells.begin() + std::min(column, std::ssize(cells)));
        const auto label = static_cast<std::size_t>(labels[i] - cells.begin());
        cells = on_left ? cells.subspan(label + 1) : cells.first(label);
      }
      return;
    }
  }

  bool place_spaced_cells() {
    const auto is_full = [](const Row& row) { return row.cells.size() == 8; };
    const auto is_complete = [&](const Row& row) {
      return is_full(row) ||
             (rows_.size() == 8 && is_centre(static_cast<int>(&row - rows_.data())) && row.cells.size() == 6);
    };
    if (!std::all_of(rows_.begin(), rows_.end(), is_complete)) {
      const auto odd_index = std::find_if_not(rows_.begin(), rows_.end(), is_complete) - rows_.begin();
      const Row odd = rows_[static_cast<std::size_t>(odd_index)];
      if (std::count_if(rows_.begin(), rows_.end(), is_complete) == 7)
        doubt(odd, fmt::format("row {} has {} cells, not 8", odd_index + 1, odd.cells.size()));
      if ((labels_ && align_rows(true)) || align_rows(false)) return true;
      if (rows_.size() < 8) {
        fail(rows_[0], fmt::format("the sheet has {} rows, not 8", rows_.size()));
      } else {
        fail(odd,
             fmt::format(
                 "row {} has {} cells, not 8{}", odd_index + 1, odd.cells.size(),
                 odd.cells.size() < 8 ? ", and its spacing does not show which are blank; put a dot in each" : ""));
      }
      return false;
    }
    for (Row& row : rows_) {
      if (is_full(row)) continue;
      std::array<GridCell, 8> cells;
      std::ranges::copy(row.cells.first(3), cells.begin());
      std::ranges::copy(row.cells.last(3), cells.end() - 3);
      row.cells = arena_.keep_all<GridCell>(cells);
    }
    return true;
  }

  /// Where a1 is among the cells: every filled cell is on the board, and no number is in the centre. Of several such
  /// places, the one with the first moves beside the centre wins. Only a sheet that fills all 8×8 may have a number
  /// there.
  std::optional<std::pair<int, int>> find_corner() const {
    int leftmost = -4;
    int rightmost = std::max(width() - 4, 0);
    for (const Row& row : rows_) {
      const auto first = std::ranges::find_if(row.cells, is_filled);
      if (first == row.cells.end()) continue;
      const auto end = std::find_if(row.cells.rbegin(), row.cells.rend(), is_filled).base();
      leftmost = std::max(leftmost, static_cast<int>(end - row.cells.begin()) - 8);
      rightmost = std::min(rightmost, static_cast<int>(first - row.cells.begin()));
    }
    if (rows_.size() == 8 && leftmost == rightmost) return std::pair(leftmost, 0);
    if (leftmost > rightmost) return std::nullopt;
    // No row has more than 8 of them now.
    std::array<std::tuple<int, int, const GridCell*>, 64> room;
    std::size_t count = 0;
    for_each_cell([&](int column, int row, const GridCell& cell) {
      if (is_filled(cell)) room.at(count++) = {column, row, &cell};
    });
    const std::span telling(room.data(), count);
    std::optional<std::pair<int, int>> best;
    int least_doubt = 0;
    for (int top = 0; top >= static_cast<int>(rows_.size()) - 8; --top) {
      for (int left = leftmost; left <= rightmost; ++left) {
        int doubt = left != 0 ? 2 : 0;
        for (const auto& [column, row, cell] : telling) {
          if (best && doubt >= least_doubt) break;
          doubt += doubt_about(*cell, Square::at(column - left, row - top));
        }
        if ((doubt >= 100 && rows_.size() < 8) || (best && doubt >= least_doubt)) continue;
        best = {left, top};
        least_doubt = doubt;
      }
    }
    return best;
  }

  Arena& arena_;
  GridTable& result_;
  std::vector<Row> rows_;
  std::optional<Row> labels_;
  int row_step_ = 1;
};

}  // namespace

GridTable lay_out(std::span<const std::string_view> lines) {
  FLIPBOOK_PER_THREAD(arena, Arena);
  arena.clear();
  GridTable table;
  Layout(lines, arena, table).fill();
  return table;
}

}  // namespace flipbook::grid_records
