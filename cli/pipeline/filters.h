#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/interface/options.h"
#include "core/analysis/openings.h"
#include "core/analysis/position_search.h"
#include "core/replay/game.h"

namespace flipbook::cli {

/// A name to look for, without regard to case or accents: all of its words must be words of the name, in any order.
/// A word that ends with `*` may go on, and `=` in front demands the whole name.
class NamePattern {
 public:
  explicit NamePattern(std::string_view text);
  bool matches(std::string_view name) const;

 private:
  bool is_whole_name_;
  std::string folded_;
};

/// The options that choose games. An option given twice keeps the games that match either value.
class Filters {
 public:
  void describe(Options& options);
  /// Checks and loads what the options name. `process` calls it, so only a command that needs it sooner has to.
  void prepare();

  /// Drops games by what their records say, so that they need no replay. `first_index` counts the whole input's games.
  void before_replay(std::vector<Record>& records, std::uint64_t first_index) const;
  void after_replay(std::vector<Record>& records, std::vector<Verdict>& verdicts) const;

  /// Whether any filter was given; asked before `prepare`.
  bool any() const {
    return filters_header() || shards_ > 1 || !statuses_.empty() || !winners_.empty() || !opening_names_.empty() ||
           !through_texts_.empty();
  }

  /// A number that `--game` asks for and no file has.
  std::optional<std::uint64_t> missing_game(std::uint64_t most_games_in_a_file) const;

  /// Loads the table of openings; call it before the threads start.
  const Openings& openings();

 private:
  bool filters_header() const {
    return !games_.empty() || !years_.empty() || !events_.empty() || !blacks_.empty() || !whites_.empty() ||
           !players_.empty();
  }
  bool keeps_header(const Record& record) const;
  bool keeps_verdict(const Game& game) const;
  void add_shard(std::string_view text);
  void add_through(const std::string& text);

  Ranges games_;
  std::uint64_t shard_ = 0;
  std::uint64_t shards_ = 1;
  std::vector<NamePattern> players_;
  std::vector<NamePattern> blacks_;
  std::vector<NamePattern> whites_;
  std::vector<NamePattern> events_;
  Ranges years_;
  std::vector<Status> statuses_;
  std::vector<Winner> winners_;
  std::vector<std::string> opening_names_;
  std::string openings_path_;
  std::optional<Openings> openings_;
  std::vector<PositionSearch> opening_searches_;
  std::vector<std::string> through_texts_;
  std::vector<PositionSearch> through_searches_;
};

/// The position after these moves from the start. If one is illegal, its finding is printed and a `UsageError` thrown.
Board board_after_moves(const std::string& moves, std::string_view option);

}  // namespace flipbook::cli
