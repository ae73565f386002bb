#pragma once

// What standings are made of. standings.h works them out.

#include "core/base/request.h"
#include "core/tournament/finals.h"

namespace flipbook {

struct StandingRules {
  static constexpr double usual_bye_discs = 40;
  static constexpr double usual_brightwell = 6;

  /// What the opponents' points weigh in the Brightwell quotient. With 0, discs alone break ties. If unset, it is the
  /// event's own.
  std::optional<double> brightwell;
  /// For a bye without a score. If unset, it is what a list's totals show, or else the usual.
  std::optional<double> bye_discs;
  /// Empty for all.
  Ranges rounds;
  /// One of `Finals::readings`, or its number from 1.
  std::string finals_reading;
};

/// Why ties are broken as they are.
enum class RuleSource : std::uint8_t {
  asked,
  /// The list names the rule.
  stated,
  /// The rule gives the list's order.
  fitted,
  /// Nothing shows the event's rule.
  assumed,
  /// No rule gives the list's order, which stands. The rule is the one that comes nearest.
  list,
};

/// A player's game in one round.
struct RoundResult {
  /// The opponent's row in the standings; none for a bye, or for an unknown one.
  std::optional<std::size_t> opponent;
  Player against = Player::unknown;
  /// 0 if it is not known.
  int round = 0;
  /// The index of its column in `Standings::rounds`.
  std::size_t column = 0;
  double points = 0;
  std::optional<double> discs;
  std::optional<Colour> colour;
  Ending ending = Ending::played_out;
  /// A bye that shows only in the list's totals.
  bool is_unwritten = false;
};

struct Standing {
  /// Players who cannot be told apart share one.
  std::size_t rank = 0;
  /// The rank after the finals.
  std::size_t place = 0;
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
  RuleSource rule_source = RuleSource::assumed;
  /// Those that were asked for, with the constant that was used: they rank changed results by the same rule.
  StandingRules rules;
  /// Its places go by the rows.
  Finals finals;
  /// What had to be assumed.
  std::vector<std::string> notes;
  /// Games without a result or without discs.
  std::vector<PairingFinding> findings;
};

}  // namespace flipbook
