#include "formats/records/grid/grid_table.h"

#include <fmt/format.h>

#include <optional>

#include "core/base/text.h"
#include "core/rules/symmetry.h"

namespace flipbook::grid_records {
namespace {

using Row = std::vector<GridCell>;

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
bool align(std::vector<GridLine*>& lines) {
  std::vector<bool> is_covered;
  for (const GridLine* line : lines) {
    for (const GridCell& cell : line->cells) {
      is_covered.resize(std::max(is_covered.size(), cell.right + 1));
      for (std::size_t i = cell.left; i < cell.right; ++i) is_covered[i] = true;
    }
  }
  const std::vector<std::size_t> column_at = number_columns(is_covered);
  std::vector<Row> aligned;
  for (const GridLine* line : lines) {
    Row& row = aligned.emplace_back();
    for (const GridCell& cell : line->cells) {
      if (column_at[cell.left] < row.size()) return false;
      row.resize(column_at[cell.left]);
      row.push_back(cell);
    }
  }
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i]->cells = std::move(aligned[i]);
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
  explicit Layout(std::span<const std::string_view> lines) {
    for (const std::string_view text : lines) {
      GridLine line(text);
      if (line.kind == GridLine::Kind::labels) labels_ = line;
      if (!line.aside.empty()) result_.asides.push_back(line.aside);
      const bool is_empty = line.kind == GridLine::Kind::empty_row || trim(line.text).empty();
      if (line.kind == GridLine::Kind::row || (is_empty && !rows_.empty())) rows_.push_back(std::move(line));
    }
    // An empty line is a row without moves, unless the sheet has no room for it or one follows every row.
    const auto is_empty = [](const GridLine& row) { return row.kind != GridLine::Kind::row; };
    const auto empties = static_cast<std::size_t>(std::count_if(rows_.begin(), rows_.end(), is_empty));
    if (rows_.size() > 8 || (empties > 1 && 2 * empties + 1 >= rows_.size())) std::erase_if(rows_, is_empty);
    if (rows_.empty()) rows_.emplace_back(lines[0]);
    if (rows_.size() < 8) doubt(rows_[0], fmt::format("the sheet has {} rows, not 8", rows_.size()));
  }

  GridTable table() {
    const bool are_spaced =
        std::none_of(rows_.begin(), rows_.end(), [](const GridLine& row) { return row.has_separators; });
    if (rows_.size() > 8) return fail(rows_[8], fmt::format("the sheet has {} rows, not 8", rows_.size()));
    take_row_labels(true);
    take_row_labels(false);
    if (are_spaced && !place_spaced_cells()) return result_;
    const auto corner = find_corner();
    if (!corner)
      return fail(widest_row(), rows_.size() < 8 && width() <= 8
                                    ? fmt::format("the sheet has {} rows, not 8", rows_.size())
                                : width() >= 16 ? "there is more than one sheet on these lines; put each below the last"
                                                : "the sheet is more than 8 cells wide");
    for_each_cell([&](int column, int row, const GridCell& cell) {
      column -= corner->first;
      row -= corner->second;
      if (column < 0 || column >= 8 || row < 0 || row >= 8) return;
      result_.cells.at(
          Square(labels_ && labels_->is_reversed ? 7 - column : column, row_step_ < 0 ? 7 - row : row).index()) = cell;
    });
    return result_;
  }

 private:
  GridTable fail(const GridLine& row, std::string why) {
    result_.fault = std::move(why);
    result_.fault_place = row.text.data();
    return result_;
  }

  void doubt(const GridLine& row, std::string why) {
    if (!result_.doubt.empty()) return;
    result_.doubt = std::move(why);
    result_.fault_place = row.text.data();
  }

  /// By the labels if the cells stand under them, and otherwise by each other.
  bool align_rows(bool by_labels) {
    const std::vector<GridLine> kept = rows_;
    GridLine labels = by_labels ? *labels_ : rows_[0];
    std::vector<GridLine*> lines;
    if (by_labels) lines.push_back(&labels);
    for (GridLine& row : rows_) lines.push_back(&row);
    if (align(lines) && width() <= 8 && (!by_labels || labels.cells.size() == 8) && find_corner()) return true;
    rows_ = kept;
    return false;
  }

  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Row& cells = rows_[row].cells;
      for (std::size_t column = 0; column < cells.size(); ++column)
        visit(static_cast<int>(column), static_cast<int>(row), cells[column]);
    }
  }

  const GridLine& widest_row() const {
    return *std::max_element(rows_.begin(), rows_.end(),
                             [](const GridLine& a, const GridLine& b) { return a.cells.size() < b.cells.size(); });
  }
  int width() const { return static_cast<int>(widest_row().cells.size()); }

  /// No column of moves counts from 1 to 8, since the first moves are played near the centre.
  void take_row_labels(bool on_left) {
    std::vector<Row::iterator> labels;
    for (GridLine& row : rows_) {
      const auto last = std::find_if(row.cells.rbegin(), row.cells.rend(), is_filled);
      if (last == row.cells.rend()) return;
      labels.push_back(on_left ? std::find_if(row.cells.begin(), row.cells.end(), is_filled) : std::prev(last.base()));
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
        Row& cells = rows_[i].cells;
        // A row whose label is left blank keeps its first move.
        if (on_left && rows_[i].has_separators && !is_in_order(i))
          labels[i] = std::min(labels[i], cells.begin() + std::min(column, std::ssize(cells)));
        on_left ? cells.erase(cells.begin(), labels[i] + 1) : cells.erase(labels[i], cells.end());
      }
      return;
    }
  }

  bool place_spaced_cells() {
    const auto is_full = [](const GridLine& row) { return row.cells.size() == 8; };
    const auto is_complete = [&](const GridLine& row) {
      return is_full(row) ||
             (rows_.size() == 8 && is_centre(static_cast<int>(&row - rows_.data())) && row.cells.size() == 6);
    };
    if (!std::all_of(rows_.begin(), rows_.end(), is_complete)) {
      const auto odd_index = std::find_if_not(rows_.begin(), rows_.end(), is_complete) - rows_.begin();
      const GridLine odd = rows_[static_cast<std::size_t>(odd_index)];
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
    for (GridLine& row : rows_) {
      if (!is_full(row)) row.cells.insert(row.cells.begin() + 3, 2, GridCell{});
    }
    return true;
  }

  /// Where a1 is among the cells: every filled cell is on the board, and no number is in the centre. Of several such
  /// places, the one with the first moves beside the centre wins. Only a sheet that fills all 8×8 may have a number
  /// there.
  std::optional<std::pair<int, int>> find_corner() const {
    std::optional<std::pair<int, int>> best;
    int least_doubt = 0;
    for (int top = 0; top >= static_cast<int>(rows_.size()) - 8; --top) {
      for (int left = -4; left <= std::max(width() - 4, 0); ++left) {
        int doubt = 0;
        bool fits = true;
        for_each_cell([&](int column, int row, const GridCell& cell) {
          fits &= !is_filled(cell) || (column >= left && column < left + 8);
          doubt += doubt_about(cell, Square::at(column - left, row - top));
        });
        doubt += left != 0 ? 2 : 0;
        if (!fits || (doubt >= 100 && rows_.size() < 8) || (best && doubt >= least_doubt)) continue;
        best = {left, top};
        least_doubt = doubt;
      }
    }
    return best;
  }

  std::vector<GridLine> rows_;
  std::optional<GridLine> labels_;
  int row_step_ = 1;
  GridTable result_;
};

}  // namespace

GridTable lay_out(std::span<const std::string_view> lines) { return Layout(lines).table(); }

}  // namespace flipbook::grid_records
