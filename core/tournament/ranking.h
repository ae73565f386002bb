#pragma once

#include <set>

#include "core/tournament/standing.h"

namespace flipbook {

/// Adds up an event's rounds once, and then ranks its players with any constant.
class Ranking {
 public:
  /// Of the rules, it takes the rounds and the bye's discs. The arguments must outlive it.
  Ranking(const Event& event, std::span<const Pairing> pairings, const StandingRules& rules);

  std::size_t round_count() const { return standings_.rounds.size(); }
  /// Whether the list's points are those of the rounds and the finals together.
  bool totals_count_finals() const { return totals_count_finals_; }
  /// A row for each player with a game, without a rank or the single results.
  std::vector<Standing> totals(double brightwell) const;
  /// They take the single results with them, so no totals can follow. `link_opponents` completes them, once the rows
  /// have their last order.
  Standings take_standings(double brightwell);

 private:
  struct Card {
    std::vector<RoundResult> results;
    double points = 0;
    double points_in_finals = 0;
    /// It has a game in the last round that counts, with or without a result.
    bool has_finished = false;

    bool has_round(int round) const;
  };

  bool is_asked(int round) const;
  void add(std::size_t index);
  void see_if_totals_count_finals();
  std::vector<int> missed_rounds(const Card& card) const;
  void add_unwritten_byes(Player player);
  void score_byes(Card& card, const Entrant& stated) const;
  void keep_asked_rounds();
  Standing row_of(Player player, double brightwell) const;
  void tell_assumptions();

  const Event& event_;
  std::span<const Pairing> pairings_;
  const StandingRules& rules_;
  std::vector<Card> cards_;
  bool is_whole_list_;
  std::set<int> rounds_;
  std::set<int> rounds_with_bye_;
  /// Otherwise the crosstable's columns are each player's games in turn.
  bool goes_by_rounds_ = true;
  bool totals_count_finals_ = false;
  std::vector<std::size_t> without_result_;
  std::vector<std::size_t> without_discs_;
  std::uint64_t games_without_round_ = 0;
  std::uint64_t later_games_ = 0;
  std::uint64_t forfeits_ = 0;
  /// All but the rows.
  Standings standings_;
};

/// Gives each result the row of its opponent.
void link_opponents(std::vector<Standing>& rows, std::size_t player_count);

}  // namespace flipbook
