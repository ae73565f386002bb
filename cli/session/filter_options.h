#pragma once

#include <memory>

#include "cli/interface/options.h"
#include "core/query/filters.h"

namespace flipbook::cli {

/// The options that choose games.
class FilterOptions {
 public:
  void describe(Options& options);

  const std::string& openings_path() const { return openings_path_; }
  /// Reads `--openings`; null without it.
  std::shared_ptr<const Openings> openings() const;
  Filters filters(const Openings* openings) const;

 private:
  void add_shard(std::string_view text);

  Filters filters_;
  std::vector<std::string> opening_names_;
  std::string openings_path_;
  std::vector<std::string> through_texts_;
};

/// The position after these moves from the start. If one is illegal, its finding is printed and a `UsageError` thrown.
Board board_after_moves(const std::string& moves, std::string_view option);

}  // namespace flipbook::cli
