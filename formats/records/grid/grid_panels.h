#pragma once

// Score sheets that stand side by side.

#include <string_view>
#include <vector>

namespace flipbook::grid_records {

/// One sheet's share of each line.
struct Panel {
  std::vector<std::string_view> captions;
  std::vector<std::string_view> rows;
};

std::vector<std::string_view> lines_of(std::string_view text);

/// The sheets in these rows, each with the captions in its own columns; none if there is only one.
std::vector<Panel> side_by_side(std::string_view above, std::string_view rows, std::string_view below);

}  // namespace flipbook::grid_records
