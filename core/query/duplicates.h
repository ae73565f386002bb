#pragma once

#include <shared_mutex>

#include "core/base/key_table.h"
#include "core/record/record.h"

namespace flipbook {

/// Finds the games whose moves came before, in any orientation.
class Duplicates {
 public:
  /// One game on its way through the two steps.
  struct Candidate {
    const Record* record = nullptr;
    /// Empty for a game without moves or that could not be read, which is no other's duplicate.
    std::string_view identity;
    std::uint64_t hash = 0;
    /// The earlier game with the same moves.
    std::optional<std::uint32_t> first;
  };
  struct First {
    std::string_view source;
    std::uint64_t game;
  };

  /// `keeps_places` is for `first_of`, and takes memory.
  explicit Duplicates(bool keeps_places) : keeps_places_(keeps_places) {}

  /// Marks those that are known by now, which spares writing them. Any thread may call this.
  void look_up(std::span<const Record> records, std::vector<Candidate>& candidates, Arena& identities) const;
  /// Marks the others, and remembers the new games. To be called in the input's order.
  void settle(std::string_view source, std::span<Candidate> candidates);

  First first_of(std::uint32_t first) const { return {sources_[places_[first].first], places_[first].second}; }
  std::uint64_t count() const { return count_; }
  /// The duplicates that name other players than their first.
  std::uint64_t count_with_other_players() const { return with_other_players_; }

 private:
  std::uint32_t number_of(std::string_view name);
  bool has_other_players(const Record& record, std::uint32_t first) const;

  bool keeps_places_;
  mutable std::shared_mutex mutex_;
  KeyTable identities_;
  /// These two go by a game's number in `identities_`.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> places_;
  std::vector<std::array<std::uint32_t, 2>> players_;
  std::vector<std::string> sources_;
  KeyTable name_numbers_;
  std::vector<std::string> names_;
  std::uint64_t count_ = 0;
  std::uint64_t with_other_players_ = 0;
};

}  // namespace flipbook
