#pragma once

// Finds a spreadsheet's separator, its header row, and what each column holds.

#include <optional>
#include <string>
#include <vector>

#include "formats/records/format.h"

namespace flipbook::csv_records {

struct Column {
  enum class Role : std::uint8_t {
    tag,
    field,
    moves,
    result,
    winner,
    loser,
    black_count,
    white_count,
    ending,
    theoretical,
    theoretical_empties,
    start,
  };

  Role role = Role::tag;
  Field field = Field::comment;
  std::string heading;
  /// A tag whose heading shows that it is no result, such as "Table".
  bool is_known = false;
};

struct Layout {
  char separator = ',';
  std::vector<Column> columns;
  /// Empty if the columns were recognised by their content.
  std::string header;
  /// Where in the head the header, or else the first game, stands.
  std::size_t offset = 0;
  /// The titles and the header.
  std::size_t preamble_bytes = 0;
  /// No column holds moves, so each row is a listed result.
  bool is_results_list = false;
  /// The players are "1" and "2", or the winner and the loser.
  bool lacks_colours = false;
};

bool is_moves_heading(std::string_view heading);

/// None if no column holds move lists, and the header is not that of a list of results.
std::optional<Layout> find_layout(const Head& head);

}  // namespace flipbook::csv_records
