#include "core/tournament/ranking.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include "core/base/wording.h"

namespace flipbook {
namespace {

/// What a round without a real opponent gives in the quotient.
constexpr double drawn_discs = 32;

void rank_rows(std::vector<Standing>& rows) {
  std::set<double> undecided_points;
  for (const Standing& row : rows) {
    if (!row.discs) undecided_points.insert(row.points);
  }
  const auto key = [&](const Standing& row) {
    const bool is_decided = !undecided_points.contains(row.points);
    return std::tuple(-row.points, is_decided ? -row.quotient.value_or(0) : 0, is_decided ? -row.discs.value_or(0) : 0);
  };
  std::ranges::stable_sort(rows, {}, key);
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].rank = i > 0 && key(rows[i]) == key(rows[i - 1]) ? rows[i - 1].rank : i + 1;
}

}  // namespace

Ranking::Ranking(const Event& event, std::span<const Pairing> pairings, const StandingRules& rules)
    : event_(event),
      pairings_(pairings),
      rules_(rules),
      cards_(event.player_count()),
      is_whole_list_(event.is_whole_list(pairings)) {
  std::vector<std::size_t> games(cards_.size());
  for (const Pairing& pairing : pairings_) {
    for (const Player player : pairing.players) ++games[index_of(player)];
  }
  for (std::size_t player = 1; player < cards_.size(); ++player) cards_[player].results.reserve(games[player]);
  for (std::size_t i = 0; i < pairings_.size(); ++i) add(i);
  see_if_totals_count_finals();
  for (std::size_t player = 1; player < cards_.size(); ++player) add_unwritten_byes(static_cast<Player>(player));
  keep_asked_rounds();
  tell_assumptions();
}

bool Ranking::Card::has_round(int round) const {
  return std::ranges::find(results, round, &RoundResult::round) != results.end();
}

bool Ranking::is_asked(int round) const {
  return rules_.rounds.empty() || rules_.rounds.contains(static_cast<std::uint64_t>(round));
}

void Ranking::add(std::size_t index) {
  const Pairing& pairing = pairings_[index];
  if (event_.round(pairing).is_stage()) {
    for (const Colour colour : both_colours)
      cards_[index_of(pairing[colour])].points_in_finals += pairing.points(colour);
    return void(++later_games_);
  }
  const int round = event_.round(pairing).number().value_or(0);
  if (!pairing.has_result()) return is_asked(round) ? without_result_.push_back(index) : void();
  round != 0 ? void(rounds_.insert(round)) : void(++games_without_round_);
  if (pairing.is_bye()) rounds_with_bye_.insert(round);
  std::optional<Discs> discs = pairing.discs;
  if (!discs && pairing.ending == Ending::forfeited) {
    discs = Discs{static_cast<float>(64 * pairing.points(Colour::black)),
                  static_cast<float>(64 * pairing.points(Colour::white))};
    forfeits_ += is_asked(round) ? 1 : 0;
  }
  if (!discs && !pairing.is_bye() && is_asked(round)) without_discs_.push_back(index);
  for (const Colour colour : both_colours) {
    if (pairing[colour] == Player::unknown) continue;
    Card& card = cards_[index_of(pairing[colour])];
    RoundResult& result = card.results.emplace_back();
    result.round = round;
    result.against = pairing[opponent(colour)];
    result.points = pairing.points(colour);
    result.ending = pairing.ending;
    if (pairing.has_colours && !pairing.is_bye()) result.colour = colour;
    if (discs) result.discs = (*discs)[colour];
    card.points += result.points;
  }
}

void Ranking::see_if_totals_count_finals() {
  for (std::size_t player = 1; player < cards_.size(); ++player) {
    const Card& card = cards_[player];
    if (card.points_in_finals == 0) continue;
    const double spare = event_.entrant(static_cast<Player>(player)).points.value_or(0) - card.points;
    if (spare < card.points_in_finals) return void(totals_count_finals_ = false);
    // A bye could explain a point only for someone who missed a round.
    totals_count_finals_ |=
        !rounds_.empty() && spare + static_cast<double>(card.results.size()) > static_cast<double>(rounds_.size());
  }
}

/// Without rounds, one that has no number.
std::vector<int> Ranking::missed_rounds(const Card& card) const {
  if (rounds_.empty()) return {0};
  std::set<int> played;
  for (const RoundResult& result : card.results) played.insert(result.round);
  std::vector<int> missed;
  std::ranges::set_difference(rounds_, played, std::back_inserter(missed));
  return missed;
}

/// A results file shows a bye only in its player's totals.
void Ranking::add_unwritten_byes(Player player) {
  Card& card = cards_[index_of(player)];
  // The totals of a list of which a part is left out show no byes.
  const Entrant nothing;
  const Entrant& stated = is_whole_list_ || !event_.entrant(player).rank ? event_.entrant(player) : nothing;
  const double lacking = stated.points.value_or(0) - card.points - (totals_count_finals_ ? card.points_in_finals : 0);
  const auto count = static_cast<std::size_t>(std::max(lacking, 0.0));
  std::vector<int> missed = count > 0 ? missed_rounds(card) : std::vector<int>();
  if (static_cast<double>(count) == lacking && count <= missed.size()) {
    // A round has one bye at most.
    std::stable_partition(missed.begin(), missed.end(), [&](int round) { return !rounds_with_bye_.contains(round); });
    for (std::size_t i = 0; i < count; ++i) {
      card.results.push_back({.round = missed[i], .points = 1, .ending = Ending::bye, .is_unwritten = true});
      ++card.points;
      rounds_with_bye_.insert(missed[i]);
    }
  }
  score_byes(card, stated);
}

void Ranking::score_byes(Card& card, const Entrant& stated) const {
  const auto is_unscored = [](const RoundResult& result) { return result.ending == Ending::bye && !result.discs; };
  const auto byes = static_cast<double>(std::ranges::count_if(card.results, is_unscored));
  double each = rules_.bye_discs.value_or(StandingRules::usual_bye_discs);
  if (!rules_.bye_discs && stated.discs && byes > 0 && stated.points == card.points) {
    double spare = *stated.discs;
    for (const RoundResult& result : card.results) spare -= result.discs.value_or(0);
    if (spare >= 0 && spare <= 64 * byes) each = spare / byes;
  }
  for (RoundResult& result : card.results) {
    if (is_unscored(result)) result.discs = each;
  }
}

void Ranking::keep_asked_rounds() {
  std::erase_if(rounds_, [&](int round) { return !is_asked(round); });
  std::size_t most_games = 0;
  for (Card& card : cards_) {
    std::erase_if(card.results, [&](const RoundResult& result) { return !is_asked(result.round); });
    if (!std::ranges::is_sorted(card.results, {}, &RoundResult::round))
      std::ranges::stable_sort(card.results, {}, &RoundResult::round);
    card.points = std::accumulate(card.results.begin(), card.results.end(), 0.0,
                                  [](double sum, const RoundResult& result) { return sum + result.points; });
    card.has_finished = rounds_.empty() || card.has_round(*rounds_.rbegin()) || card.has_round(0);
    most_games = std::max(most_games, card.results.size());
  }
  for (const std::size_t index : without_result_) {
    const bool is_last = rounds_.empty() || event_.round(pairings_[index]).number() >= *rounds_.rbegin();
    for (const Player player : pairings_[index].players) cards_[index_of(player)].has_finished |= is_last;
  }
  goes_by_rounds_ = games_without_round_ == 0 && std::ranges::all_of(cards_, [](const Card& card) {
                      return std::ranges::adjacent_find(card.results, {}, &RoundResult::round) == card.results.end();
                    });
  standings_.rounds.assign(rounds_.begin(), rounds_.end());
  standings_.has_rounds = goes_by_rounds_;
  if (goes_by_rounds_) return;
  standings_.rounds.resize(std::max(most_games, rounds_.size()));
  std::iota(standings_.rounds.begin(), standings_.rounds.end(), 1);
}

Standing Ranking::row_of(Player player, double brightwell) const {
  const Card& card = cards_[index_of(player)];
  Standing row{.number = player,
               .player = std::string(event_.name(player)),
               .entrant = event_.entrant(player),
               .points = card.points,
               .discs = 0};
  double quotient = 0;
  std::size_t real_games = 0;
  for (const RoundResult& result : card.results) {
    ++row.games;
    ++(result.points == 1 ? row.wins : result.points == 0 ? row.losses : row.draws);
    row.discs = row.discs && result.discs ? std::optional(*row.discs + *result.discs) : std::nullopt;
    const Card& other = cards_[index_of(result.against)];
    if (result.against == Player::unknown || !other.has_finished) continue;
    quotient += result.discs.value_or(0) + brightwell * other.points;
    ++real_games;
  }
  // A bye, a missed round and a game against someone who withdrew are each a draw with oneself.
  quotient += static_cast<double>(standings_.rounds.size() - real_games) * (drawn_discs + brightwell * row.points);
  // FlipTheDisc's constant is 64 over the rounds, and it rounds the quotient.
  constexpr double tolerance = 0.02;
  if (std::abs(brightwell * static_cast<double>(round_count()) - 64) < tolerance) quotient = std::round(quotient);
  if (row.discs) row.quotient = brightwell == 0 ? *row.discs : quotient;
  return row;
}

std::vector<Standing> Ranking::totals(double brightwell) const {
  std::vector<Standing> rows;
  rows.reserve(cards_.size());
  for (std::size_t player = 1; player < cards_.size(); ++player) {
    if (!cards_[player].results.empty()) rows.push_back(row_of(static_cast<Player>(player), brightwell));
  }
  return rows;
}

Standings Ranking::take_standings(double brightwell) {
  Standings standings = standings_;
  standings.brightwell = brightwell;
  standings.rows = totals(brightwell);
  rank_rows(standings.rows);
  const std::vector<int>& rounds = standings.rounds;
  for (Standing& row : standings.rows) {
    row.results = std::move(cards_[index_of(row.number)].results);
    for (std::size_t game = 0; game < row.results.size(); ++game) {
      RoundResult& result = row.results[game];
      result.column = goes_by_rounds_
                          ? static_cast<std::size_t>(std::ranges::lower_bound(rounds, result.round) - rounds.begin())
                          : game;
    }
  }
  return standings;
}

void Ranking::tell_assumptions() {
  std::vector<std::string>& notes = standings_.notes;
  for (const std::size_t index : without_result_)
    standings_.findings.push_back(
        {index, Fault::no_result, Severity::warning, "the game has no result, so it does not count"});
  if (!without_discs_.empty()) {
    standings_.findings.push_back(
        {without_discs_[0], Fault::no_result, Severity::warning,
         fmt::format("the discs of this game{} are not known, so its players have no disc total, and ties with them "
                     "are not broken",
                     without_discs_.size() > 1 ? fmt::format(" and of {} more", without_discs_.size() - 1) : "")});
  }
  if (!event_.is_one_event())
    notes.push_back(
        fmt::format("the games are of {} events or years, and are counted as one; --event and --year pick one",
                    event_.occasions().size()));
  if (games_without_round_ > 0)
    notes.push_back(
        fmt::format("{} no round, so any finals among them count, and nobody is taken to have withdrawn",
                    counted(games_without_round_, "game") + (games_without_round_ == 1 ? " has" : " have")));
  if (later_games_ > 0 && !event_.is_one_event())
    notes.push_back(fmt::format("the standings leave out {} after the rounds", counted(later_games_, "game")));
  if (totals_count_finals_) notes.emplace_back("the list's totals count the games after the rounds");
  if (forfeits_ > 0) notes.push_back(fmt::format("counted {} without a score as 64-0", counted(forfeits_, "forfeit")));
  std::vector<std::string> absent;
  for (std::size_t player = 1; player < cards_.size() && goes_by_rounds_; ++player) {
    const Card& card = cards_[player];
    const auto missed = std::ranges::mismatch(rounds_, card.results, {}, {}, &RoundResult::round).in1;
    if (!card.results.empty() && missed != rounds_.end() && !event_.entrant(static_cast<Player>(player)).points)
      absent.push_back(fmt::format("{} (round {})", event_.name(static_cast<Player>(player)), *missed));
  }
  if (!absent.empty())
    notes.push_back(
        fmt::format("a round without a game gives no point, unless it is recorded as a bye: {}", first_few(absent, 6)));
}

void link_opponents(std::vector<Standing>& rows, std::size_t player_count) {
  std::vector<std::optional<std::size_t>> row_of(player_count);
  for (std::size_t i = 0; i < rows.size(); ++i) row_of[index_of(rows[i].number)] = i;
  for (Standing& row : rows) {
    for (RoundResult& result : row.results) result.opponent = row_of[index_of(result.against)];
  }
}

}  // namespace flipbook
