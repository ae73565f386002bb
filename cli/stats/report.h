#pragma once

// One grouping's counts as a table: sorted, and with the rates and means that follow from them.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/terminal/table.h"
#include "core/analysis/statistics.h"

namespace flipbook::cli {

class Report {
 public:
  using Row = Counts::Row;

  /// Gives the tree's columns of text, `opening` and `position`, for a move.
  using TreeText = std::function<std::string(std::string_view column, std::string_view move)>;

  Report(const Statistics& statistics, Grouping grouping, TreeText tree_text = {});

  Grouping grouping() const { return grouping_; }
  const std::vector<Row>& rows() const { return rows_; }
  /// With `every_counter`, none is left for request, so that `--merge` can add the rows up.
  std::string column_names(bool every_counter) const;

  /// The value of a column of numbers; none if it is a rate of nothing.
  std::optional<double> value(const Row& row, std::string_view column) const;
  std::int64_t count(const Row& row, std::string_view column) const {
    return static_cast<std::int64_t>(value(row, column).value_or(0));
  }
  /// As the table prints it; empty if unknown.
  std::string text(const Row& row, std::string_view column) const;

  void write_rows(const TableLayout& layout, Buffer& out) const;

 private:
  struct Column {
    std::string_view name;
    /// The counters to add up, each with its weight, and those to divide by.
    std::vector<std::pair<std::size_t, double>> terms;
    std::vector<std::size_t> divisor;
    int decimals = 0;
    bool is_usual = true;
  };

  /// `sum` and `divisor` are counters' names between spaces; `/2` after a name halves it.
  void derive(std::string_view name, std::string_view sum, std::string_view divisor = {}, int decimals = 0,
              double scale = 1);
  void choose_columns();
  void sort_rows();
  const Column& column(std::string_view name) const;

  Grouping grouping_;
  std::vector<Row> rows_;
  std::vector<Column> columns_;
  TreeText tree_text_;
};

/// Adds the rows of a `stats --format jsonl` file, and returns the groupings that it has.
/// The rows of a tree set `tree` to their position, or must agree with it.
std::vector<Grouping> merge_report(const std::string& path, Statistics& statistics, std::optional<Board>& tree);

/// The summary as one JSON object, with its distributions.
void write_summary_json(const Statistics& statistics, Buffer& out);

}  // namespace flipbook::cli
