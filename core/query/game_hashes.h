#pragma once

// The hashes by which the copies of a game are looked for.

#include <bit>

#include "core/query/collection.h"
#include "core/record/round.h"

namespace flipbook::game_hashes {

template <class... Parts>
std::uint64_t mixed(std::uint64_t hash, Parts... parts) {
  ((hash = std::rotl((hash ^ static_cast<std::uint64_t>(parts)) * 0x9e3779b97f4a7c15, 29)), ...);
  return hash;
}

inline bool has_players(const StoredGame& game) { return game[Field::black] != 0 || game[Field::white] != 0; }

inline std::uint64_t result_hash(const StoredGame& game) {
  const Result& result = game.result;
  return mixed(1, result.black, result.white, result.margin.thousandths, result.winner, result.ending);
}

inline std::uint64_t round_hash(const StoredGame& game) {
  const std::string_view round = Record{.details = game.details}[Field::round];
  return round.empty() ? 0 : KeyTable::hash_of(Round(round).key());
}

inline std::uint64_t whole_hash(const StoredGame& game) {
  std::uint64_t hash = mixed(game.identity, game.fields[0], game.fields[1], game.fields[2], game.fields[3],
                             result_hash(game), game.theoretical.score);
  if (game.details == &no_details) return hash;
  for (const std::string_view field : game.details->fields) hash = mixed(hash, KeyTable::hash_of(field));
  for (const Tag& tag : game.details->tags) hash = mixed(hash, KeyTable::hash_of(tag.value));
  return hash;
}

inline bool is_dated_result(const StoredGame& game) {
  return game.identity == 0 && game[Field::date] != 0 && game.result.is_known();
}

}  // namespace flipbook::game_hashes
