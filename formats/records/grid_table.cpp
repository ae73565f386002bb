#include "formats/records/grid_table.h"

#include <fmt/format.h>

#include <optional>

#include "core/rules/square.h"
#include "core/text.h"

namespace flipbook::grid_records {
namespace {

using Row = std::vector<GridCell>;

bool is_filled(const GridCell& cell) { return cell.kind != GridCell::Kind::blank; }
bool is_centre(int line) { return line == 3 || line == 4; }

/// Puts cells that only spaces part into the columns under which they stand. False if they do not stand in columns.
bool align(std::vector<GridLine*>& lines) {
  std::vector<bool> is_covered;
  for (const GridLine* line : lines) {
    for (const GridCell& cell : line->cells) {
      is_covered.resize(std::max(is_covered.size(), cell.right + 1));
      for (std::size_t i = cell.left; i < cell.right; ++i) is_covered[i] = true;
    }
  }
  std::vector<std::size_t> column_at(is_covered.size());
  for (std::size_t i = 1; i < is_covered.size(); ++i)
    column_at[i] = column_at[i - 1] + (is_covered[i - 1] && !is_covered[i] ? 1 : 0);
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

class Layout {
 public:
  explicit Layout(std::string_view sheet) {
    while (!sheet.empty()) {
      GridLine line(take_until(sheet, '\n'));
      if (line.kind == GridLine::Kind::labels) labels_ = line;
      if (line.kind == GridLine::Kind::row) rows_.push_back(std::move(line));
    }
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
    const int first = labels.front()->number;
    const int step = first == 8 ? -1 : 1;
    std::size_t in_order = 0;
    for (std::size_t i = 0; i < labels.size(); ++i)
      in_order += labels[i]->number == first + step * static_cast<int>(i) ? 1 : 0;
    if ((first != 1 && first != 8) || in_order < std::max<std::size_t>(rows_.size() - 1, 4)) return;
    row_step_ = step;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      Row& cells = rows_[i].cells;
      on_left ? cells.erase(cells.begin(), labels[i] + 1) : cells.erase(labels[i], cells.end());
    }
  }

  bool place_spaced_cells() {
    const auto is_full = [](const GridLine& row) { return row.cells.size() == 8; };
    const auto is_complete = [&](const GridLine& row) {
      return is_full(row) ||
             (rows_.size() == 8 && is_centre(static_cast<int>(&row - rows_.data())) && row.cells.size() == 6);
    };
    if (!std::all_of(rows_.begin(), rows_.end(), is_complete)) {
      std::vector<GridLine> kept = rows_;
      std::vector<GridLine*> lines;
      lines.reserve(rows_.size());
      for (GridLine& row : rows_) lines.push_back(&row);
      if (align(lines) && width() <= 8 && find_corner()) return true;
      rows_ = std::move(kept);
      const GridLine& odd = *std::find_if_not(rows_.begin(), rows_.end(), is_complete);
      if (rows_.size() < 8) {
        fail(rows_[0], fmt::format("the sheet has {} rows, not 8", rows_.size()));
      } else {
        fail(odd,
             fmt::format(
                 "row {} has {} cells, not 8{}", &odd - rows_.data() + 1, odd.cells.size(),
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
  /// places, the one with move 1 beside the centre wins. Only a sheet that fills all 8×8 may have a number there.
  std::optional<std::pair<int, int>> find_corner() const {
    std::optional<std::pair<int, int>> best;
    int least_doubt = 0;
    for (int top = 0; top >= static_cast<int>(rows_.size()) - 8; --top) {
      for (int left = -4; left <= std::max(width() - 4, 0); ++left) {
        int doubt = 0;
        bool fits = true;
        for_each_cell([&](int column, int row, const GridCell& cell) {
          const bool is_in_centre = is_centre(column - left) && is_centre(row - top);
          fits &= !is_filled(cell) || (column >= left && column < left + 8);
          if (cell.kind == GridCell::Kind::number && is_in_centre) doubt += 100;
          if (cell.kind == GridCell::Kind::disc && !is_in_centre) doubt += 10;
          if (cell.number == 1 && std::abs(2 * (column - left) - 7) + std::abs(2 * (row - top) - 7) != 4) doubt += 10;
        });
        doubt += left < 0 ? 1 : 0;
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

GridTable lay_out(std::string_view sheet) { return Layout(sheet).table(); }

}  // namespace flipbook::grid_records
