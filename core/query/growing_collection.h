#pragma once

// A collection that many others are merged into, each in a time that depends on its own size.
//
// Its games lie on shelves: by their moves, by their players, and by their result. A new game is held only against
// those on its own shelves. The games of a crowded shelf, such as those of two engines, also lie on narrower ones.

#include <unordered_map>

#include "core/query/game_pairs.h"

namespace flipbook {

class GrowingCollection {
 public:
  explicit GrowingCollection(const TextPool& texts) : texts_(texts) {}

  const Collection& games() const { return games_; }
  void add(const StoredGame& game);
  void replace(std::size_t index, const StoredGame& game);
  /// As `pair_games`, but without `new_of_old`.
  GamePairs pair_with(const Collection& new_games);

 private:
  using Shelf = std::uint64_t;
  /// The keys of `named_fields`.
  using NameKeys = std::array<std::uint32_t, named_fields.size()>;

  NameKeys keys_of(const StoredGame& game) const;
  std::vector<NameKeys> keys_under(std::span<const NameChange> renamings, const StoredGame& game) const;
  static std::vector<Shelf> wide_shelves(const StoredGame& game, NameKeys keys);
  std::vector<Shelf> narrow_shelves(const StoredGame& game, NameKeys keys) const;
  /// Returns whether the game is new there.
  bool put_on(Shelf shelf, std::uint32_t index);
  void shelve(std::uint32_t index);
  /// In order.
  std::vector<std::uint32_t> candidates_for(const Collection& new_games, std::span<const NameChange> renamings) const;
  GamePairs pair_among(std::span<const std::uint32_t> candidates, const Collection& new_games) const;

  const TextPool& texts_;
  Collection games_;
  std::size_t collections_ = 0;
  bool has_shelves_ = false;
  /// Each in order. A game that was replaced stays on its old shelves too, which does no harm.
  std::unordered_map<Shelf, std::vector<std::uint32_t>> shelves_;
  CollectionCounts counts_;
};

}  // namespace flipbook
