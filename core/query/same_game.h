#pragma once

// The one rule for whether two records are one game: only if nothing says that they are two. Another event, day, round
// or player does. A value that one record lacks, or has only in part, says nothing.

#include <set>

#include "core/query/collection.h"

namespace flipbook {

inline constexpr std::array named_fields{Field::black, Field::white, Field::event};

/// A player's or an event's name in the old collection, and what the new one calls it, by their keys.
struct NameChange {
  bool is_event;
  std::uint32_t old_key;
  std::uint32_t new_key;

  friend auto operator<=>(const NameChange&, const NameChange&) = default;
};

/// Each function takes a game of the old collection, and then one of the new.
class SameGameRule {
 public:
  explicit SameGameRule(const TextPool& texts) : texts_(texts) {}

  bool nothing_says_two(const StoredGame& a, const StoredGame& b) const;
  /// The same, but that the players have changed colours; or in an edition, that one was taken for a namesake.
  bool only_players_were_confused(const StoredGame& a, const StoredGame& b, bool is_edition) const;
  bool may_share_name(Field field, const StoredGame& a, const StoredGame& b) const;
  /// The day and the round.
  bool may_share_time(const StoredGame& a, const StoredGame& b) const;
  /// Both state one numbered round of an event or a day, in which two players meet only once.
  bool share_a_round(const StoredGame& a, const StoredGame& b) const;
  bool share_a_day(const StoredGame& a, const StoredGame& b) const;
  bool may_share_result(const StoredGame& a, const StoredGame& b) const;

  NameChange change_of(Field field, const StoredGame& a, const StoredGame& b) const {
    return {field == Field::event, texts_.key(a[field]), texts_.key(b[field])};
  }
  /// From now on, the two names are one.
  void follow(NameChange change) { followed_.insert(change); }
  const std::set<NameChange>& followed() const { return followed_; }

 private:
  bool may_share_day(const StoredGame& a, const StoredGame& b) const;

  const TextPool& texts_;
  std::set<NameChange> followed_;
};

/// How two transcripts differ, if they are alike enough to be one before and after a correction.
struct TranscriptChange {
  std::size_t moves = 0;
  /// One stops before the end, and the other goes on.
  bool is_lengthened = false;
};

/// A game with its `upright_moves`, which are worked out once for all its comparisons.
struct UprightGame {
  explicit UprightGame(const StoredGame& stored) : game(&stored), moves(stored.upright_moves()) {}

  const StoredGame* game;
  std::vector<Square> moves;
};
std::optional<TranscriptChange> transcript_change(const UprightGame& one, const UprightGame& other);

}  // namespace flipbook
