#pragma once

#include "core/query/name_changes.h"

namespace flipbook {

/// Which games of two collections are one game, by the rule of same_game.h. No game has two partners.
struct GamePairs {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Doubt {
    std::uint32_t old_game;
    std::uint32_t new_game;
  };

  std::vector<std::uint32_t> new_of_old;
  std::vector<std::uint32_t> old_of_new;
  /// Games without a partner that are much like one another, and may be one game after all.
  std::vector<Doubt> doubts;
  /// Those that were followed.
  std::vector<NameChange> renamings;
};

/// Pairs by the moves in any orientation, the likest headers first; and then by the players, if the transcript was
/// corrected or lengthened, or if a record has none. If the old games are only some of a collection, `whole` counts all
/// of it.
GamePairs pair_games(const Collection& old_games, const Collection& new_games, const TextPool& texts,
                     const CollectionCounts* whole = nullptr);

}  // namespace flipbook
