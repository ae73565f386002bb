#pragma once

#include "core/query/collection.h"

namespace flipbook {

/// Which games of two collections are one game. No game has two partners.
struct GamePairs {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  std::vector<std::uint32_t> new_of_old;
  std::vector<std::uint32_t> old_of_new;
};

/// Two players may repeat a game in another year, so pairing across years suits a report but not a merge.
enum class Years : std::uint8_t { must_agree, may_be_corrected };

/// Pairs by the moves in any orientation, the likest headers first; and then by the players, if the transcript was
/// corrected or lengthened.
GamePairs pair_games(const Collection& old_games, const Collection& new_games, const TextPool& texts, Years years);

/// The moves without passes, turned so that they open with f5.
std::vector<Square> upright_moves(const StoredGame& game);

}  // namespace flipbook
