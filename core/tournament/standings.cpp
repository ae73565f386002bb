// Which ranking is the event's own: by the rule that its list states, by a usual rule that gives the list's order, or
// the list's as it stands.

#include "core/tournament/standings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/base/wording.h"
#include "core/record/listed.h"
#include "core/tournament/ranking.h"

namespace flipbook {
namespace {

/// In shorter events PAPP proposes discs alone.
constexpr std::size_t least_rounds_for_papps_quotient = 8;

/// The constants that the event may have used, the likeliest first.
std::vector<double> possible_constants(const ListClaims& claims, std::size_t rounds) {
  if (claims.brightwell) return {*claims.brightwell};
  const double usual = StandingRules::usual_brightwell;
  const double by_rounds = 64.0 / static_cast<double>(std::max<std::size_t>(rounds, 1));
  if (claims.program == listed_tags::flipthedisc) return {by_rounds, std::round(by_rounds), usual, 0};
  if (claims.program == listed_tags::papp && rounds < least_rounds_for_papps_quotient) return {0, usual};
  return {usual, 0, by_rounds, std::round(by_rounds)};
}

/// The rows of the players whom the list ranks, in its order. None if its results are not all there, or if it merely
/// names its players, as by the alphabet.
std::vector<const Standing*> listed_order(const Event& event, std::span<const Pairing> pairings,
                                          const std::vector<Standing>& rows) {
  if (!event.is_whole_list(pairings)) return {};
  std::vector<const Standing*> order;
  for (const Standing& row : rows) {
    if (row.entrant.rank && row.entrant.points) order.push_back(&row);
  }
  std::ranges::sort(order, {}, [](const Standing* row) { return row->entrant.rank; });
  const auto points = [](const Standing* row) { return row->entrant.points.value_or(0); };
  const bool is_ranking =
      2 * order.size() > rows.size() && points(order[0]) > 0 && std::ranges::is_sorted(order, std::greater(), points);
  return is_ranking ? order : std::vector<const Standing*>{};
}

/// How many neighbours in the list the rule does not put in that order.
std::size_t count_unexplained(const std::vector<const Standing*>& order, bool goes_by_discs) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const Standing& above = *order[i - 1];
    const Standing& below = *order[i];
    const auto key = [&](const Standing& row) {
      const std::optional<double> discs = row.entrant.discs ? row.entrant.discs : row.discs;
      return std::pair(goes_by_discs ? discs : row.quotient, discs);
    };
    if (above.entrant.points != below.entrant.points) {
      count += above.points <= below.points ? 1 : 0;
    } else {
      count +=
          above.points != below.points || !key(above).first || !key(below).first || key(above) < key(below) ? 1 : 0;
    }
  }
  return count;
}

struct OwnRule {
  double brightwell;
  RuleSource source;
  bool is_list_ranked = false;
};

OwnRule own_rule(const Event& event, std::span<const Pairing> pairings, const Ranking& ranking) {
  const ListClaims& claims = event.claims();
  const std::vector<double> constants = possible_constants(claims, ranking.round_count());
  OwnRule best{constants[0], claims.brightwell ? RuleSource::stated : RuleSource::assumed};
  std::size_t fewest = 0;
  for (const double constant : constants) {
    if (!claims.result_count) break;
    const std::vector<Standing> rows = ranking.totals(constant);
    const std::vector<const Standing*> order = listed_order(event, pairings, rows);
    if (order.empty()) break;
    const std::size_t unexplained = count_unexplained(order, constant == 0);
    if (unexplained == 0) return {constant, claims.brightwell ? RuleSource::stated : RuleSource::fitted, true};
    if (!best.is_list_ranked || unexplained < fewest) {
      best = {constant, RuleSource::list, true};
      fewest = unexplained;
    }
  }
  return best;
}

std::string totals_text(double points, std::optional<double> discs) {
  return discs ? fmt::format("{} and {} discs", points, *discs) : fmt::format("{}", points);
}

/// Puts the list's totals and order in the place of ours, and says where they differ.
void follow_list(Standings& standings) {
  constexpr std::size_t most_named = 6;
  std::vector<Standing>& rows = standings.rows;
  std::vector<std::string> other_totals;
  for (Standing& row : rows) {
    const Entrant& stated = row.entrant;
    if (!stated.points) continue;
    if (*stated.points != row.points || (stated.discs && row.discs && stated.discs != row.discs))
      other_totals.push_back(fmt::format("{} has {}, not {}", row.player, totals_text(*stated.points, stated.discs),
                                         totals_text(row.points, stated.discs ? row.discs : std::nullopt)));
    row.points = *stated.points;
    if (stated.discs) row.discs = stated.discs;
    if (standings.brightwell == 0) row.quotient = row.discs;
  }
  std::ranges::stable_sort(rows, {}, [](const Standing& row) {
    return std::tuple(-row.points, !row.entrant.points || !row.entrant.rank, row.entrant.rank);
  });
  const bool has_rule = standings.rule_source != RuleSource::list;
  const auto key = [](const Standing& row) { return std::tuple(row.points, row.quotient, row.discs); };
  std::vector<std::string> other_ranks;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Standing& row = rows[i];
    const bool is_tied = has_rule && i > 0 && key(row) == key(rows[i - 1]);
    const std::size_t ours = std::exchange(row.rank, is_tied ? rows[i - 1].rank : i + 1);
    if (has_rule) continue;
    if (ours != row.rank) other_ranks.push_back(fmt::format("{} ({}, not {})", row.player, row.rank, ours));
    row.quotient.reset();
  }
  if (!other_ranks.empty())
    standings.notes.push_back(fmt::format("the list's own ranking stands; by {} it would differ for {}",
                                          tiebreak_name(standings.brightwell), first_few(other_ranks, most_named)));
  if (!other_totals.empty())
    standings.notes.push_back(
        fmt::format("the list's own points and discs stand, though its rounds add up to others: {}",
                    first_few(other_totals, most_named)));
}

/// Those whom the finals do not place take the places that are left, in the order of the rounds.
void give_places(Standings& standings) {
  const std::vector<std::size_t>& decided = standings.finals.places;
  std::vector<Standing>& rows = standings.rows;
  std::vector<bool> is_taken(rows.size() + 1);
  for (std::size_t place : decided) {
    while (place != 0 && place < rows.size() && is_taken[place]) ++place;
    is_taken[std::min(place, rows.size())] = true;
  }
  std::size_t next = 1;
  const Standing* previous = nullptr;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].place = decided.empty() ? 0 : decided[i];
    if (rows[i].place != 0) continue;
    while (next < rows.size() && is_taken[next]) ++next;
    rows[i].place = previous != nullptr && previous->rank == rows[i].rank ? previous->place : next;
    ++next;
    previous = &rows[i];
  }
}

std::vector<Seed> seeds_of(const std::vector<Standing>& rows) {
  std::vector<Seed> seeds;
  seeds.reserve(rows.size());
  for (const Standing& row : rows) seeds.push_back({row.number, row.points});
  return seeds;
}

}  // namespace

std::string tiebreak_name(double brightwell) {
  return brightwell == 0 ? "discs" : fmt::format("the Brightwell quotient with C = {:.4g}", brightwell);
}

Standings standings_of(const Event& event, std::span<const Pairing> pairings, const StandingRules& rules) {
  const StandingRules none;
  Ranking whole(event, pairings, none);
  const OwnRule rule =
      rules.brightwell ? OwnRule{*rules.brightwell, RuleSource::asked} : own_rule(event, pairings, whole);
  Standings standings = rules.bye_discs || !rules.rounds.empty()
                            ? Ranking(event, pairings, rules).take_standings(rule.brightwell)
                            : whole.take_standings(rule.brightwell);
  const bool is_lists =
      rule.is_list_ranked && !rules.bye_discs &&
      (rules.rounds.empty() || (standings.has_rounds && standings.rounds.size() == whole.round_count()));
  standings.rule_source = !is_lists && rule.source == RuleSource::list ? RuleSource::assumed : rule.source;
  standings.rules = rules;
  standings.rules.brightwell = rule.brightwell;
  std::vector<Seed> seeds = seeds_of(standings.rows);
  if (is_lists) follow_list(standings);
  // The finals were seeded by the rounds alone.
  const bool has_official_seeds = is_lists && !whole.totals_count_finals();
  if (has_official_seeds) seeds = seeds_of(standings.rows);
  link_opponents(standings.rows, event.player_count());
  if (event.is_one_event() && !event.occasions().empty()) standings.title = event.occasions()[0].event;
  if (event.is_one_event() && rules.rounds.empty()) {
    Finals& finals = standings.finals = finals_of(event, pairings, seeds, has_official_seeds, rules.finals_reading);
    const std::vector<std::size_t> by_seed = finals.places;
    std::vector<std::size_t> row_of(event.player_count());
    for (std::size_t row = 0; row < standings.rows.size(); ++row) row_of[index_of(standings.rows[row].number)] = row;
    for (std::size_t seed = 0; seed < by_seed.size(); ++seed)
      finals.places[row_of[index_of(seeds[seed].player)]] = by_seed[seed];
  }
  give_places(standings);
  return standings;
}

}  // namespace flipbook
