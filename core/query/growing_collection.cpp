#include "core/query/growing_collection.h"

#include <algorithm>

#include "core/query/game_hashes.h"

namespace flipbook {
namespace {

/// For so few, going through all the games is quicker than shelving them.
constexpr std::size_t collections_without_shelves = 16;
/// Of a shelf with more, only the earliest and the latest are looked at, and the narrower shelves.
constexpr std::size_t crowded_shelf = 64;
/// A correction leaves the first moves or the last as they were.
constexpr std::size_t shelved_moves = 10;

}  // namespace

void GrowingCollection::add(const StoredGame& game) {
  games_.push_back(game);
  if (has_shelves_) shelve(static_cast<std::uint32_t>(games_.size() - 1));
}

void GrowingCollection::replace(std::size_t index, const StoredGame& game) {
  if (has_shelves_) counts_.remove(games_[index], texts_);
  games_[index] = game;
  if (has_shelves_) shelve(static_cast<std::uint32_t>(index));
}

GamePairs GrowingCollection::pair_with(const Collection& new_games) {
  if (++collections_ <= collections_without_shelves) return pair_games(games_, new_games, texts_);
  for (std::uint32_t index = 0; index < games_.size() && !has_shelves_; ++index) shelve(index);
  has_shelves_ = true;
  std::vector<std::uint32_t> candidates = candidates_for(new_games, {});
  std::vector<NameChange> renamings;
  // A renaming leads to the shelves of the old name, where there may be another.
  while (true) {
    GamePairs pairs = pair_among(candidates, new_games);
    if (pairs.renamings.empty()) return pairs;
    renamings.insert(renamings.end(), pairs.renamings.begin(), pairs.renamings.end());
    std::vector<std::uint32_t> more;
    std::ranges::set_union(candidates, candidates_for(new_games, renamings), std::back_inserter(more));
    if (more.size() == candidates.size()) return pairs;
    candidates = std::move(more);
  }
}

GrowingCollection::NameKeys GrowingCollection::keys_of(const StoredGame& game) const {
  return {texts_.key(game[Field::black]), texts_.key(game[Field::white]), texts_.key(game[Field::event])};
}

/// Its own, and all that they may be before or after the renamings.
std::vector<GrowingCollection::NameKeys> GrowingCollection::keys_under(std::span<const NameChange> renamings,
                                                                       const StoredGame& game) const {
  // No real name has more, and the ways to combine them multiply.
  constexpr std::size_t most_variants = 64;
  std::vector<NameKeys> all{keys_of(game)};
  for (std::size_t next = 0; next < all.size() && all.size() < most_variants; ++next) {
    for (const NameChange& change : renamings) {
      for (std::size_t field = 0; field < named_fields.size(); ++field) {
        NameKeys keys = all[next];
        std::uint32_t& key = keys.at(field);
        if (change.is_event != (named_fields.at(field) == Field::event) ||
            (key != change.old_key && key != change.new_key))
          continue;
        key = key == change.old_key ? change.new_key : change.old_key;
        if (std::ranges::count(all, keys) == 0) all.push_back(keys);
      }
    }
  }
  return all;
}

std::vector<GrowingCollection::Shelf> GrowingCollection::wide_shelves(const StoredGame& game, NameKeys keys) {
  using namespace game_hashes;
  const auto [black, white, event] = keys;
  std::vector<Shelf> shelves;
  if (game.identity != 0) shelves.push_back(game.identity);
  if (game.identity == 0 || has_players(game)) shelves.push_back(mixed(1, black, white));
  if (is_dated_result(game)) {
    const Shelf result = mixed(2, game[Field::date], round_hash(game), result_hash(game));
    shelves.insert(shelves.end(), {mixed(result, 1, black, event), mixed(result, 2, white, event)});
  }
  return shelves;
}

std::vector<GrowingCollection::Shelf> GrowingCollection::narrow_shelves(const StoredGame& game, NameKeys keys) const {
  using namespace game_hashes;
  const auto [black, white, event] = keys;
  const Shelf players = mixed(3, black, white);
  const int year = texts_.date(game[Field::date]).year;
  const std::uint64_t round = round_hash(game);
  std::vector<Shelf> shelves{whole_hash(game), mixed(players, 1, event, year),
                             mixed(players, 2, game[Field::date], round), mixed(players, 3, event, round),
                             mixed(players, 4, game.identity, game[Field::date], event)};
  if (game.identity == 0) return shelves;
  shelves.insert(shelves.end(), {mixed(game.identity, 1, black), mixed(game.identity, 2, white),
                                 mixed(game.identity, 3, event), mixed(game.identity, 4, game[Field::date])});
  const std::vector<Square> moves = game.upright_moves();
  Shelf start = mixed(players, 5);
  Shelf end = mixed(players, 6);
  for (std::size_t ply = 0; ply < std::min(moves.size(), shelved_moves); ++ply) {
    start = mixed(start, moves[ply].code());
    end = mixed(end, moves[moves.size() - 1 - ply].code());
  }
  shelves.insert(shelves.end(), {start, end});
  return shelves;
}

bool GrowingCollection::put_on(Shelf shelf, std::uint32_t index) {
  std::vector<std::uint32_t>& games = shelves_[shelf];
  const auto place = std::ranges::lower_bound(games, index);
  if (place != games.end() && *place == index) return false;
  games.insert(place, index);
  return true;
}

void GrowingCollection::shelve(std::uint32_t index) {
  const auto narrow = [this](std::uint32_t one) {
    for (const Shelf shelf : narrow_shelves(games_[one], keys_of(games_[one]))) put_on(shelf, one);
  };
  counts_.add(games_[index], texts_);
  bool is_in_crowd = false;
  for (const Shelf shelf : wide_shelves(games_[index], keys_of(games_[index]))) {
    const bool is_new = put_on(shelf, index);
    const std::vector<std::uint32_t>& games = shelves_[shelf];
    if (is_new && games.size() == crowded_shelf + 1) std::ranges::for_each(games, narrow);
    is_in_crowd |= games.size() > crowded_shelf;
  }
  if (is_in_crowd) narrow(index);
}

std::vector<std::uint32_t> GrowingCollection::candidates_for(const Collection& new_games,
                                                             std::span<const NameChange> renamings) const {
  // By shelf, how many new games look there.
  std::unordered_map<const std::vector<std::uint32_t>*, std::size_t> seekers;
  const auto seek = [&](const std::vector<Shelf>& shelves) {
    bool is_crowded = false;
    for (const Shelf shelf : shelves) {
      const auto found = shelves_.find(shelf);
      if (found == shelves_.end()) continue;
      ++seekers[&found->second];
      is_crowded |= found->second.size() > crowded_shelf;
    }
    return is_crowded;
  };
  for (const StoredGame& game : new_games) {
    for (const NameKeys keys : keys_under(renamings, game)) {
      if (seek(wide_shelves(game, keys))) seek(narrow_shelves(game, keys));
    }
  }
  std::vector<std::uint32_t> candidates;
  for (const auto& [games, count] : seekers) {
    const auto reach = static_cast<std::ptrdiff_t>(std::min(games->size(), crowded_shelf / 2 + count));
    candidates.insert(candidates.end(), games->begin(), games->begin() + reach);
    candidates.insert(candidates.end(), std::max(games->begin() + reach, games->end() - reach), games->end());
  }
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return candidates;
}

GamePairs GrowingCollection::pair_among(std::span<const std::uint32_t> candidates, const Collection& new_games) const {
  Collection shown;
  for (const std::uint32_t index : candidates) shown.push_back(games_[index]);
  // They lie all over the store, and will be compared in a moment.
  for (const StoredGame& game : shown) __builtin_prefetch(game.first_move);
  GamePairs pairs = pair_games(shown, new_games, texts_, &counts_);
  pairs.new_of_old.clear();
  for (std::uint32_t& partner : pairs.old_of_new) {
    if (partner != GamePairs::none) partner = candidates[partner];
  }
  for (GamePairs::Doubt& doubt : pairs.doubts) doubt.old_game = candidates[doubt.old_game];
  return pairs;
}

}  // namespace flipbook
