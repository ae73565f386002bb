#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// One row of a file of separated values.
struct CsvRow {
  /// Without its line end.
  std::string_view text;
  /// As written, with any quotes.
  std::vector<std::string_view> cells;
  /// A quote that is never closed, or null. The row then ends with that line, so that it costs no other.
  const char* open_quote = nullptr;
  /// More bytes could change this row.
  bool may_go_on = false;

  /// Reads the first row of `rest`, and removes it.
  void take(std::string_view& rest, char separator);
  bool is_blank() const;
};

/// The start of `text` that more bytes could not change.
std::string_view whole_rows(std::string_view text, char separator);

/// A cell without its quotes and the space around it. If its own quotes are doubled, it is built in `scratch`.
std::string_view cell_value(std::string_view cell, std::string& scratch);

}  // namespace flipbook
