#pragma once

#include <memory>

#include "cli/interface/options.h"
#include "core/query/filters.h"
#include "formats/read/observer.h"

namespace flipbook::cli {

/// The options that choose games.
class FilterOptions {
 public:
  void describe(Options& options);

  const std::string& openings_path() const { return openings_path_; }
  /// Reads `--openings`; null without it.
  std::shared_ptr<const Openings> openings(Observer& observer) const;
  Filters filters(const Openings* openings, Observer& observer) const;

 private:
  void add_shard(std::string_view text);

  Filters filters_;
  std::vector<std::string> opening_names_;
  std::string openings_path_;
  std::vector<std::string> through_texts_;
};

/// An option's moves, and the position after them.
struct GivenLine {
  Board board;
  /// Empty if they do not begin at the usual start.
  std::string transcript;
};

/// If a move is illegal, `observer` gets its finding, and a `UsageError` is thrown.
GivenLine read_line_of_play(const std::string& moves, std::string_view option, Observer& observer);

}  // namespace flipbook::cli
