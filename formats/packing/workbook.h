#pragma once

// Excel's .xlsx and LibreOffice's .ods, as the CSV of each tab.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

struct WorkbookTab {
  std::string name;
  /// A line for each row from the first, and a cell for each column from A. Dates are as 2026-12-05.
  std::string csv;
  /// It is not read, since whoever looks at the workbook does not see it.
  bool is_hidden = false;
};

/// The tabs that are not empty; none if the zip is no workbook. Throws a `Failure` if it is damaged or too large.
std::optional<std::vector<WorkbookTab>> read_workbook(std::string_view zip);

/// Whether a zip is a workbook or the like, by its first bytes or else by its name.
bool is_office_document(std::string_view name, std::string_view start);
/// Whether this is the name of a tab, such as `book.xlsx[Round 1]`.
bool is_workbook_tab(std::string_view name);

/// "C7", for a column and a row that count from 1.
std::string cell_name(std::size_t column, std::size_t row);

}  // namespace flipbook
