#pragma once

#include <string>
#include <vector>

namespace flipbook {

/// A table that is spelled out, for a page or for paper.
struct CellGrid {
  struct Head {
    std::string text;
    bool is_number = false;
  };
  std::vector<Head> heads;
  std::vector<std::vector<std::string>> rows;
  /// The column that says whose row it is. It stays in view, with those before it.
  std::size_t name_column = 0;
};

}  // namespace flipbook
