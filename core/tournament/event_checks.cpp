#include "core/tournament/event_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/wording.h"
#include "core/names/name_register.h"
#include "core/record/listed.h"

namespace flipbook {
namespace {

struct Spelling {
  std::uint32_t games = 0;
  std::uint32_t first_game = 0;

  auto rank() const { return std::pair(games, ~first_game); }
};

std::uint64_t meeting_of(std::uint32_t name, std::uint32_t other) {
  return std::uint64_t{std::min(name, other)} << 32 | std::max(name, other);
}

struct RoundPlayers {
  std::size_t first_game;
  std::vector<Player> players;
};

using Rounds = std::map<int, RoundPlayers>;

/// Those who play in the round before, or else in the one after, and not in this one.
std::vector<Player> absent_from(const Rounds& rounds, Rounds::const_iterator round) {
  const auto neighbour = round == rounds.begin() ? std::next(round) : std::prev(round);
  std::vector<Player> absent;
  if (neighbour != rounds.end())
    std::ranges::set_difference(neighbour->second.players, round->second.players, std::back_inserter(absent));
  return absent;
}

void find_gaps(const Event& event, const Rounds& rounds, std::vector<PairingFinding>& findings) {
  // One round on its own is surely meant to be.
  int expected = rounds.size() > 1 ? 1 : rounds.begin()->first;
  for (auto round = rounds.begin(); round != rounds.end(); expected = round++->first + 1) {
    const auto warn = [&](std::string message) {
      findings.push_back({round->second.first_game, Fault::missing_game, Severity::warning, std::move(message)});
    };
    if (round->first == expected + 1) warn(fmt::format("there is no game of round {}", expected));
    if (round->first - expected > 1)
      warn(fmt::format("there is no game of rounds {} to {}", expected, round->first - 1));
    std::vector<std::string> names;
    for (const Player player : absent_from(rounds, round)) names.emplace_back(event.name(player));
    // One player alone has a bye.
    if (names.size() > 1)
      warn(fmt::format("round {} has no game for {}: a sheet is missing, unless they did not play", round->first,
                       first_few(names, 6)));
  }
}

/// What a player's results add up to.
struct Sums {
  double points = 0;
  double discs = 0;
  int games = 0;
  int unscored_byes = 0;
  bool has_all_discs = true;

  void add(const Pairing& pairing, Colour colour) {
    ++games;
    points += pairing.points(colour);
    discs += pairing.discs ? (*pairing.discs)[colour] : 0;
    if (!pairing.discs) pairing.is_bye() ? void(++unscored_byes) : void(has_all_discs = false);
  }

  /// A list does not write its byes down, so each round that the player missed may have been one.
  bool can_give(const Entrant& stated, int rounds) const {
    const double unwritten_byes = stated.points.value_or(points) - points;
    if (unwritten_byes < 0 || unwritten_byes > std::max(rounds - games, 0)) return false;
    const double spare_discs = stated.discs.value_or(discs) - discs;
    return !has_all_discs || (spare_discs >= 0 && spare_discs <= 64 * (std::ceil(unwritten_byes) + unscored_byes));
  }
};

}  // namespace

void find_other_spellings(const Event& event, std::vector<PairingFinding>& findings) {
  std::vector<Spelling> spellings(event.name_count());
  std::vector<std::uint64_t> meetings;
  for (std::uint32_t game = 0; game < event.pairings().size(); ++game) {
    for (const std::uint32_t name : event.pairings()[game].names) {
      if (spellings[name].games++ == 0) spellings[name].first_game = game;
    }
  }
  // Few names are alike, so most events need no list of who has met whom.
  const auto have_met = [&](std::uint32_t one, std::uint32_t other) {
    if (meetings.empty()) {
      for (const Pairing& pairing : event.pairings())
        meetings.push_back(meeting_of(pairing.names[0], pairing.names[1]));
      std::ranges::sort(meetings);
    }
    return std::ranges::binary_search(meetings, meeting_of(one, other));
  };
  std::vector<std::string_view> names(event.name_count());
  for (std::uint32_t name = 0; name < names.size(); ++name) names[name] = event.name(name);
  const NameRegister known(names, Likeness::slip);
  for (std::uint32_t name = 1; name < names.size(); ++name) {
    auto matches =
        known.others_like(name, [&](std::uint32_t other) { return spellings[other].rank() > spellings[name].rank(); });
    std::erase_if(matches, [&](const NameRegister::Match& match) { return have_met(name, match.index); });
    if (matches.empty()) continue;
    const std::uint32_t usual = std::ranges::max(matches, {}, [&](const NameRegister::Match& match) {
                                  return spellings[match.index].rank();
                                }).index;
    findings.push_back(
        {spellings[name].first_game, Fault::name_spelling, Severity::warning,
         fmt::format("'{}' ({}) may be the same player as '{}' ({})", names[name],
                     counted(spellings[name].games, "game"), names[usual], counted(spellings[usual].games, "game"))});
  }
}

void find_missing_games(const Event& event, std::vector<PairingFinding>& findings) {
  std::vector<Rounds> by_occasion(event.occasions().size());
  for (std::size_t i = 0; i < event.pairings().size(); ++i) {
    const Pairing& pairing = event.pairings()[i];
    const std::optional<int> round = event.round(pairing).number();
    if (!round) continue;
    std::vector<Player>& players =
        by_occasion[pairing.occasion].try_emplace(*round, RoundPlayers{i}).first->second.players;
    std::ranges::copy_if(pairing.players, std::back_inserter(players),
                         [](Player player) { return player != Player::unknown; });
  }
  for (Rounds& rounds : by_occasion) {
    for (auto& [number, round] : rounds) {
      std::ranges::sort(round.players);
      round.players.erase(std::unique(round.players.begin(), round.players.end()), round.players.end());
    }
    if (!rounds.empty()) find_gaps(event, rounds, findings);
  }
}

void find_wrong_totals(const Event& list, std::vector<PairingFinding>& findings) {
  // Some lists count their finals, and some do not.
  std::vector<Sums> in_rounds(list.player_count());
  std::vector<Sums> in_all(list.player_count());
  std::vector<std::size_t> first_games(list.player_count());
  int rounds = 0;
  for (std::size_t i = 0; i < list.pairings().size(); ++i) {
    const Pairing& pairing = list.pairings()[i];
    for (const Colour colour : both_colours) {
      if (!pairing.winner || pairing[colour] == Player::unknown) continue;
      if (in_all[index_of(pairing[colour])].games == 0) first_games[index_of(pairing[colour])] = i;
      in_all[index_of(pairing[colour])].add(pairing, colour);
      if (list.round(pairing).is_stage()) continue;
      in_rounds[index_of(pairing[colour])].add(pairing, colour);
      // Without headings, even the busiest player may have had a bye.
      const int games = in_rounds[index_of(pairing[colour])].games + (list.round(pairing).is_known() ? 0 : 1);
      rounds = std::max({rounds, games, list.round(pairing).number().value_or(0)});
    }
  }
  // FlipTheDisc gives half the discs for a game against someone who later withdrew.
  std::vector<Sums> with_halves = in_rounds;
  if (list.claims().program == listed_tags::flipthedisc) {
    const auto has_withdrawn = [&](Player player) {
      const Sums& sums = in_rounds[index_of(player)];
      return sums.games + list.entrant(player).points.value_or(sums.points) - sums.points < rounds;
    };
    for (const Pairing& pairing : list.pairings()) {
      for (const Colour colour : both_colours) {
        if (pairing.discs && !pairing.is_bye() && !list.round(pairing).is_stage() &&
            has_withdrawn(pairing[opponent(colour)]))
          with_halves[index_of(pairing[colour])].discs += 32 - (*pairing.discs)[colour];
      }
    }
  }
  for (std::size_t number = 0; number < first_games.size(); ++number) {
    if (in_all[number].games == 0) continue;
    const auto player = static_cast<Player>(number);
    const Entrant& stated = list.entrant(player);
    const Sums& sums = in_rounds[index_of(player)];
    const Sums& all = in_all[index_of(player)];
    if (!stated.points || sums.can_give(stated, rounds) || with_halves[index_of(player)].can_give(stated, rounds) ||
        all.can_give(stated, rounds + all.games - sums.games))
      continue;
    const auto spelled = [&](double points, double discs) {
      const std::string text = fmt::format("{} point{}", points, points == 1 ? "" : "s");
      return stated.discs && sums.has_all_discs ? fmt::format("{} and {} disc{}", text, discs, discs == 1 ? "" : "s")
                                                : text;
    };
    findings.push_back(
        {first_games[number], Fault::totals_differ, Severity::error,
         fmt::format("the list gives {} {}, but the results add up to {}", list.name(player),
                     spelled(*stated.points, stated.discs.value_or(0)), spelled(sums.points, sums.discs))});
  }
}

}  // namespace flipbook
