#pragma once

#include "cli/pipeline/filters.h"
#include "cli/terminal/table.h"

namespace flipbook::cli {

constexpr ColumnSet score_columns{
    "source #game event date black white status #moves #passes #black_discs #white_discs #empties #black_score "
    "#white_score winner +transcript +recorded +round +opening +#theoretical +board +#margin +ending +#size +site"};

/// Writes the rows of `score`.
class ScoreRows {
 public:
  /// Loads the openings if a column needs them.
  ScoreRows(const TableLayout& layout, Filters& filters);

  /// Any thread may call this.
  void write(std::string_view source_name, const Game& game, Buffer& out) const;

 private:
  const TableLayout& layout_;
  const Openings* openings_ = nullptr;
};

}  // namespace flipbook::cli
