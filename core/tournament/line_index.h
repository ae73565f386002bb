#pragma once

// A list's lines, sorted into kinds. Two engines may have thousands of lines, but of only some dozen kinds.

#include <set>

#include "core/tournament/event.h"

namespace flipbook {

/// All that matching asks of a pairing, but for its players and its round.
using OutcomeKey = std::array<std::int32_t, 8>;
OutcomeKey outcome_key(const Pairing& pairing);

/// Numbers the pairings that have the same outcome and the same `marks`, in the order that they first come.
class OutcomeGroups {
 public:
  /// The group's number, and whether it is new.
  template <class... Marks>
  std::pair<std::uint32_t, bool> add(const Pairing& pairing, Marks... marks) {
    const struct {
      OutcomeKey outcome;
      std::array<std::uint32_t, sizeof...(Marks)> marks;
    } key{outcome_key(pairing), {static_cast<std::uint32_t>(marks)...}};
    return numbers_.add({reinterpret_cast<const char*>(&key), sizeof key});
  }

 private:
  KeyTable numbers_;
};

/// Lines in the list's order, which are given to games one by one.
class LineQueue {
 public:
  void add(std::size_t line) { lines_.push_back(line); }
  const std::vector<std::size_t>& lines() const { return lines_; }

  /// Visits the first two that have no game: enough to tell a choice from a tie. A line must never lose its game.
  template <class Visit>
  void for_first_open(const std::vector<std::optional<std::size_t>>& games, Visit visit) {
    std::size_t from = 0;
    for (std::size_t& cursor : cursors_) {
      cursor = std::max(cursor, from);
      while (cursor < lines_.size() && games[lines_[cursor]]) ++cursor;
      if (cursor >= lines_.size()) return;
      visit(lines_[cursor]);
      from = cursor + 1;
    }
  }

 private:
  std::vector<std::size_t> lines_;
  std::array<std::size_t, 2> cursors_{};
};

/// Lines with the same players and outcome, whose rounds are all numbered or all not.
struct LineKind {
  const Pairing* model;
  LineQueue all;
  std::map<int, LineQueue> by_round;
};

/// Some kinds, to be found by the rounds of their lines.
class KindsByRound {
 public:
  explicit KindsByRound(const std::vector<LineKind*>& kinds);

  /// Those with a line in the round of this number, and those whose rounds have no numbers.
  std::vector<LineKind*> in(std::optional<int> round) const;

 private:
  std::vector<LineKind*> unnumbered_;
  std::multimap<int, LineKind*> numbered_;
};

class LineIndex {
 public:
  /// The list must outlive it.
  explicit LineIndex(const Event& list);

  std::vector<LineKind>& kinds() { return kinds_; }
  /// Appends the kinds that have the player; if an opponent is given, only those against that one.
  void add_kinds_of(Player player, std::optional<Player> against, std::vector<LineKind*>& found);
  bool has_round(int number) const { return rounds_.contains(number); }

 private:
  std::vector<LineKind> kinds_;
  /// By player: each opponent with a kind, in order.
  std::vector<std::vector<std::pair<Player, std::uint32_t>>> meetings_;
  std::set<int> rounds_;
};

}  // namespace flipbook
