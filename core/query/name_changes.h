#pragma once

// Which players and events a new edition has renamed throughout.

#include <functional>
#include <map>

#include "core/query/same_game.h"

namespace flipbook {

/// How many games of a collection have each year, and each name in each year.
struct CollectionCounts {
  std::size_t games = 0;
  std::map<int, std::size_t> years;
  /// By whether it is an event, its key and the year, since an archive is published a year at a time.
  std::map<std::tuple<bool, std::uint32_t, int>, std::size_t> names;

  void add(const StoredGame& game, const TextPool& texts);
  void remove(const StoredGame& game, const TextPool& texts);
};

class NameChanges {
 public:
  /// If the old games are only some of a collection, `whole` counts all of it.
  NameChanges(const Collection& old_games, const Collection& new_games, const TextPool& texts,
              const CollectionCounts* whole);

  /// For two games that would be one, but for their names.
  void add_witness(const SameGameRule& rule, const StoredGame& old_game, const StoredGame& new_game);
  /// Makes the rule follow each change that the witnesses bear out, and forgets them. Returns whether there was any.
  /// `is_edition` says of a year that nearly all its other games are in both collections.
  bool settle(SameGameRule& rule, const std::function<bool(int year)>& is_edition);

 private:
  struct Evidence {
    std::set<const StoredGame*> games;
    /// By year: the games under the old name, or under the new one if those are fewer.
    std::map<int, std::size_t> expected;
    bool is_alike = false;
    bool is_new_name = true;
    bool has_telling_moves = false;
  };

  const CollectionCounts& old_counts() const { return whole_ != nullptr ? *whole_ : old_counts_; }

  const Collection& old_games_;
  const Collection& new_games_;
  const TextPool& texts_;
  const CollectionCounts* whole_;
  /// Made for the first witness.
  CollectionCounts old_counts_;
  CollectionCounts new_counts_;
  std::map<NameChange, Evidence> evidence_;
};

/// Strangers repeat a game shorter than this, such as a wipe-out, by chance.
constexpr std::size_t fewest_telling_moves = 20;

}  // namespace flipbook
