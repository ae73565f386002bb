#pragma once

// Finds a spreadsheet's separator, its header row, and the column of its moves.

#include <optional>
#include <string>
#include <vector>

#include "formats/records/csv/csv_columns.h"

namespace flipbook::csv_records {

struct Layout {
  char separator = ',';
  Columns columns;
  /// Empty if the columns were recognised by their content.
  std::string header;
  /// Where in the head the header, or else the first game, stands.
  std::size_t offset = 0;
  /// The titles and the header.
  std::size_t preamble_bytes = 0;
  /// No column holds moves, so each row is a listed result.
  bool is_results_list = false;
  /// Why the table cannot be read, though it holds games; empty if it can.
  std::string_view objection;
};

/// None if no column holds move lists, and the header is not that of a list of results.
std::optional<Layout> find_layout(const Head& head);

}  // namespace flipbook::csv_records
