#pragma once

#include <atomic>
#include <memory>

#include "core/analysis/position_search.h"
#include "core/base/request.h"
#include "core/query/property.h"

namespace flipbook {

/// Chooses games. A game must pass every kind of filter, and of one kind, any of its values.
class Filters {
 public:
  /// Keeps the games whose property has such a value, written as on the command line: ("year", "2000-2009"),
  /// ("black", "Ash"). "player" stands for either colour. Throws a `UsageError` for what makes no sense.
  Filters& keep(std::string_view property, std::string_view values);
  /// Every `count`th game of the whole input, from the one at `index`.
  Filters& keep_shard(std::uint64_t index, std::uint64_t count);
  Filters& keep_opening(std::string_view name, const Openings& openings);
  Filters& keep_through(const PositionSearch& search);

  /// The filters on these properties alone, or all but those on one.
  Filters only(std::initializer_list<std::string_view> properties) const;
  Filters without(std::string_view property) const;
  bool has_only(std::initializer_list<std::string_view> properties) const;
  /// The numbers that are asked of a property; empty if none are.
  Ranges ranges_of(std::string_view property) const;

  bool empty() const { return conditions_.empty() && shards_ == 1 && openings_.empty() && positions_.empty(); }
  /// Drops games by what their records say, so that they need no replay. `first_index` counts the whole input's games.
  void before_replay(std::vector<Record>& records, std::string_view source, std::uint64_t first_index) const;
  void after_replay(std::vector<Record>& records, std::vector<Verdict>& verdicts, std::string_view source) const;
  /// Whether the game has the player that is asked for, with this colour. False if none is asked for.
  bool has_player(const Record& record, Colour colour) const;
  bool names_player() const;

  /// A number that the filter on "game" asks for and no file has.
  std::optional<std::uint64_t> missing_game(std::uint64_t most_games_in_a_file) const;
  /// The games that were dropped since their date is too vague to tell whether it is in a range.
  std::uint64_t vague_dates() const { return *vague_dates_; }

 private:
  class Condition;

  std::vector<std::shared_ptr<const Condition>> conditions_;
  std::uint64_t shard_ = 0;
  std::uint64_t shards_ = 1;
  std::vector<PositionSearch> openings_;
  std::vector<PositionSearch> positions_;
  std::shared_ptr<std::atomic<std::uint64_t>> vague_dates_ = std::make_shared<std::atomic<std::uint64_t>>(0);
};

}  // namespace flipbook
