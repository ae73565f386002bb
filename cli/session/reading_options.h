#pragma once

#include "cli/session/filter_options.h"
#include "formats/read/read_games.h"

namespace flipbook::cli {

/// The options that say which games to read, and how: the program's and the Python module's.
class ReadingOptions {
 public:
  void describe(Options& options);
  /// Reads what the filters name. `observer` hears of any fault there.
  void settle(Observer& observer);

  const std::string& openings_path() const { return filters_.openings_path(); }

  ReadOptions reading;
  /// Set by `settle`; null for the well-known ones.
  std::shared_ptr<const Openings> openings;

 private:
  FilterOptions filters_;
};

}  // namespace flipbook::cli
