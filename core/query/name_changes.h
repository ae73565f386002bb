#pragma once

// Which players and events a new edition has renamed throughout.

#include <functional>
#include <map>

#include "core/query/same_game.h"

namespace flipbook {

class NameChanges {
 public:
  NameChanges(const Collection& old_games, const Collection& new_games, const TextPool& texts);

  /// For two games that would be one, but for their names.
  void add_witness(const SameGameRule& rule, const StoredGame& old_game, const StoredGame& new_game);
  /// Makes the rule follow each change that the witnesses bear out, and forgets them. Returns whether there was any.
  /// `is_edition` says of a year that nearly all its other games are in both collections.
  bool settle(SameGameRule& rule, const std::function<bool(int year)>& is_edition);

 private:
  /// By whether it is an event, its key and the year, since an archive is published a year at a time.
  using Counts = std::map<std::tuple<bool, std::uint32_t, int>, std::size_t>;
  struct Evidence {
    std::set<const StoredGame*> games;
    /// By year: the games under the old name, or under the new one if those are fewer.
    std::map<int, std::size_t> expected;
    bool is_alike = false;
    bool is_new_name = true;
    bool has_telling_moves = false;
  };

  Counts counts_of(const Collection& games) const;

  const Collection& old_games_;
  const Collection& new_games_;
  const TextPool& texts_;
  /// Made for the first witness.
  Counts old_counts_;
  Counts new_counts_;
  std::map<NameChange, Evidence> evidence_;
};

/// Strangers repeat a game shorter than this, such as a wipe-out, by chance.
constexpr std::size_t fewest_telling_moves = 20;

}  // namespace flipbook
