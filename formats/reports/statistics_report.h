#pragma once

// One grouping's counts as a table: sorted, and with the rates and means that follow from them.

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/move_tree.h"
#include "core/analysis/statistics.h"
#include "formats/tables/table.h"

namespace flipbook {

class Report {
 public:
  using Row = Counts::Row;

  /// The rows of a tree need its position, and the names of openings.
  Report(const Statistics& statistics, Grouping grouping, const Board* tree = nullptr,
         const Openings* openings = nullptr);
  /// A tree of several levels. `statistics` only says whether a player is followed, and `root_moves` start each line.
  Report(const Statistics& statistics, std::vector<MoveTree::Branch> branches, std::string_view root_moves,
         const Openings* openings);

  Grouping grouping() const { return grouping_; }
  const std::vector<Row>& rows() const { return rows_; }
  /// With `every_counter`, none is left for request, so that `--merge` can add the rows up.
  std::vector<ColumnHead> heads(bool every_counter) const;

  /// The value of a column of numbers; none if it is a rate of nothing.
  std::optional<double> value(const Row& row, std::string_view column) const;
  std::int64_t count(const Row& row, std::string_view column) const {
    return static_cast<std::int64_t>(value(row, column).value_or(0));
  }
  /// Of any column, for one of `rows`.
  Value cell(const Row& row, std::string_view column) const;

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
  void add_followed_player();
  void sort_rows();
  Value tree_cell(const Row& row, std::string_view column) const;
  const Column& column(std::string_view name) const;

  Grouping grouping_;
  std::vector<Row> rows_;
  std::vector<Column> columns_;
  /// One for each row, or none at all.
  std::optional<std::vector<MoveTree::Branch>> branches_;
  const Board* tree_;
  const Openings* openings_;
};

/// Adds the rows of a `stats --format jsonl` file, and returns the groupings that it has.
/// The rows of a tree set `tree` to their position, or must agree with it.
std::vector<Grouping> merge_report(const std::string& path, Statistics& statistics, std::optional<Board>& tree,
                                   const std::vector<os::FileId>& passed_over = {});

/// The summary as one JSON object, with its distributions.
void write_summary_json(const Statistics& statistics, Buffer& out);

}  // namespace flipbook
