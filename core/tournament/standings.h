#pragma once

#include "core/base/request.h"
#include "core/tournament/event.h"

namespace flipbook {

struct StandingRules {
  static constexpr double usual_bye_discs = 40;

  /// What the opponents' points weigh in the Brightwell quotient. With 0, discs alone break ties.
  double brightwell = 6;
  /// For a bye without a score. If unset, it is what a list's totals show, or else the usual.
  std::optional<double> bye_discs;
  /// Empty for all.
  Ranges rounds;
};

/// A player's game in one round.
struct RoundResult {
  /// The opponent's row in the standings; none for a bye, or for an unknown one.
  std::optional<std::size_t> opponent;
  std::optional<Colour> colour;
  double points = 0;
  std::optional<double> discs;
  Ending ending = Ending::played_out;
  /// The index of its column in `Standings::rounds`.
  std::size_t column = 0;
};

struct Standing {
  /// Players who cannot be told apart share one.
  std::size_t rank = 0;
  Player number = Player::unknown;
  std::string player;
  Entrant entrant;
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  double points = 0;
  /// Unknown if those of any game are.
  std::optional<double> discs;
  std::optional<double> quotient;
  std::vector<RoundResult> results;
};

struct Standings {
  std::string title;
  std::vector<Standing> rows;
  /// The rounds' numbers; without rounds, each player's games are counted from 1.
  std::vector<int> rounds;
  bool has_rounds = true;
  double brightwell = 0;
  /// What had to be assumed.
  std::vector<std::string> notes;
  /// Games without a result or without discs.
  std::vector<PairingFinding> findings;
};

/// Games after the rounds, such as finals, do not count. `pairings` are the event's, perhaps with some left out or
/// completed; the findings' indexes are into them.
Standings standings_of(const Event& event, std::span<const Pairing> pairings, const StandingRules& rules);

}  // namespace flipbook
