#include "core/tournament/results_match.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/base/text.h"
#include "core/names/name_register.h"
#include "core/tournament/line_index.h"

namespace flipbook {
namespace {

/// What a line must share with a game, besides its players.
struct Demand {
  bool colours = false;
  bool result = false;
  bool round = false;
  /// Only the listed players whose names are likest count.
  bool likest_names = false;
};

constexpr Demand only_the_round{.round = true};

/// From the surest to the least sure.
constexpr std::array<Demand, 8> demands{{{.colours = true, .result = true, .round = true, .likest_names = true},
                                         {.result = true, .round = true, .likest_names = true},
                                         {.colours = true, .result = true, .round = true},
                                         {.result = true, .round = true},
                                         {.colours = true, .round = true, .likest_names = true},
                                         {.round = true, .likest_names = true},
                                         {.result = true, .likest_names = true},
                                         only_the_round}};

/// The number of a missing name.
constexpr std::uint32_t no_name = 0;

struct Share {
  std::size_t part;
  std::size_t whole;

  constexpr std::size_t of(std::size_t count) const { return (count * part + whole - 1) / whole; }
};

/// What identifies a name that is like none in the list.
struct Majority {
  /// Of the name's games.
  Share share;
  std::size_t fewest_games;
  /// Over the next player.
  std::size_t lead;
};
constexpr Majority with_known_opponents{.share = {1, 2}, .fewest_games = 1, .lead = 1};
/// Fewer scores agree with some stranger's by chance.
constexpr Majority by_scores_alone{.share = {2, 3}, .fewest_games = 3, .lead = 2};

/// Whether the scores are the same, in whatever order.
bool has_same_discs(const Pairing& line, const Pairing& game) {
  return states_result(line, game, false).value_or(false) || states_result(line, game, true).value_or(false);
}

bool is_written_alike(std::string_view a, std::string_view b) {
  const auto plain = [](std::string_view name) {
    std::string letters(name);
    std::erase(letters, ',');
    return letters;
  };
  return a == b || equal_ignoring_case(plain(a), plain(b));
}

class Matcher {
 public:
  Matcher(const Event& games, const Event& list, std::vector<bool> is_listed_occasion)
      : games_(games), list_(list), index_(list), candidates_(games.name_count()) {
    match_.lines.resize(games.pairings().size());
    match_.doubts.resize(games.pairings().size());
    match_.games.resize(list.pairings().size());
    match_.is_listed_occasion = std::move(is_listed_occasion);
    find_candidates();
  }

  ResultsMatch run() {
    do {
      for (const Demand& demand : demands) {
        std::vector<GameGroup> groups = open_groups(demand);
        while (match_open_games(groups, demand)) {
        }
      }
    } while (learn_names());
    for (const GameGroup& group : open_groups(only_the_round)) {
      const LineDoubts doubts = doubts_of(group);
      for (const std::size_t game : group.games) match_.doubts[game] = doubts;
    }
    note_inexact_names();
    return std::move(match_);
  }

 private:
  struct FittingLines {
    LineQueue* lines;
    bool is_turned;
  };
  /// Open games that fit the same lines. They get theirs in turn.
  struct GameGroup {
    std::vector<std::size_t> games;
    std::vector<FittingLines> fits;
    std::size_t matched = 0;

    std::span<const std::size_t> open() const { return std::span(games).subspan(matched); }
  };
  /// Whether it is a stage, whether it is known, and its number if the list has that too.
  using RoundKey = std::tuple<bool, bool, std::optional<int>>;

  const Pairing& game_at(std::size_t index) const { return games_.pairings()[index]; }
  const Pairing& line_at(std::size_t index) const { return list_.pairings()[index]; }
  static Player listed_as(const Pairing& line, bool is_turned, Colour in_game) {
    return line[is_turned ? opponent(in_game) : in_game];
  }

  /// A name that the list has means no other player there, so only the rest need the register.
  void find_candidates() {
    std::vector<std::string_view> names;
    std::unordered_map<std::string, std::vector<NameRegister::Match>> by_key;
    for (std::uint32_t player = 0; player < list_.player_count(); ++player) {
      const std::string_view name = names.emplace_back(list_.name(static_cast<Player>(player)));
      by_key[player_key(name)].push_back({player, Likeness::same});
    }
    std::optional<NameRegister> known;
    for (std::uint32_t name = 1; name < games_.name_count(); ++name) {
      const auto same = by_key.find(player_key(games_.name(name)));
      if (same != by_key.end()) {
        if (same->second.size() <= NameRegister::most_sharing) candidates_[name] = same->second;
        continue;
      }
      if (!known) known.emplace(names, Likeness::part);
      candidates_[name] = known->alike(games_.name(name));
    }
  }

  std::vector<std::size_t> open_games() const {
    std::vector<std::size_t> open;
    for (std::size_t game = 0; game < match_.lines.size(); ++game) {
      if (!match_.lines[game] && match_.is_listed_occasion[game_at(game).occasion]) open.push_back(game);
    }
    return open;
  }

  RoundKey round_key(const Pairing& game, const Demand& demand) const {
    const Round& round = games_.round(game);
    const std::optional<int> number = round.number();
    return {round.is_stage(), demand.round && round.is_known(),
            demand.round && number && index_.has_round(*number) ? number : std::nullopt};
  }

  /// Null if the kind has none in the game's round.
  LineQueue* lines_in_round(LineKind& kind, const Pairing& game) const {
    const Round& own = games_.round(game);
    // Finals have many names, and some number them on.
    if (kind.by_round.empty() || !own.is_known()) return &kind.all;
    const std::optional<int> number = own.number();
    const auto found = number ? kind.by_round.find(*number) : kind.by_round.end();
    return found != kind.by_round.end() ? &found->second : nullptr;
  }

  bool may_be(std::uint32_t name, Player listed, const Demand& demand) const {
    if (name == no_name || listed == Player::unknown)
      return demand.result || (name == no_name && listed == Player::unknown);
    const auto& found = candidates_[name];
    return std::ranges::any_of(found, [&](const auto& one) {
      return one.index == index_of(listed) && (!demand.likest_names || one.likeness == found[0].likeness);
    });
  }

  /// The kinds that have a player whom one name may mean, and may have the other name's.
  std::vector<LineKind*> kinds_between(std::array<std::uint32_t, 2> names) {
    // With more, it is quicker to go through all of a player's lines.
    constexpr std::size_t most_looked_up = 8;
    std::vector<LineKind*> kinds;
    if (names[0] == no_name && names[1] == no_name) {
      for (LineKind& kind : index_.kinds()) kinds.push_back(&kind);
      return kinds;
    }
    for (const auto& [own, other] : {std::pair(names[0], names[1]), std::pair(names[1], names[0])}) {
      for (const auto& candidate : candidates_[own]) {
        const auto player = static_cast<Player>(candidate.index);
        if (other == no_name || candidates_[other].size() > most_looked_up) {
          index_.add_kinds_of(player, std::nullopt, kinds);
          continue;
        }
        index_.add_kinds_of(player, Player::unknown, kinds);
        for (const auto& against : candidates_[other])
          index_.add_kinds_of(player, static_cast<Player>(against.index), kinds);
      }
    }
    std::ranges::sort(kinds);
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
    return kinds;
  }

  /// Leaves out some of `kinds_between` that have no line in the game's round. With one name or none to go by, there
  /// may be thousands of those.
  std::vector<LineKind*> kinds_for_round(std::array<std::uint32_t, 2> names, const Pairing& game) {
    const Round& round = games_.round(game);
    if (!round.is_known() || std::ranges::min(names) != no_name) return kinds_between(names);
    auto known = kinds_by_round_.find(std::ranges::max(names));
    if (known == kinds_by_round_.end())
      known = kinds_by_round_.emplace(std::ranges::max(names), KindsByRound(kinds_between(names))).first;
    return known->second.in(round.number());
  }

  std::vector<FittingLines> fits(const Pairing& game, const Demand& demand) {
    std::vector<FittingLines> found;
    for (LineKind* kind : demand.round ? kinds_for_round(game.names, game) : kinds_between(game.names)) {
      const Pairing& listed = *kind->model;
      LineQueue* lines = demand.round ? lines_in_round(*kind, game) : &kind->all;
      if (lines == nullptr || listed.is_bye() != game.is_bye()) continue;
      // A list may number its finals on, but two finalists have met in the rounds too.
      const bool needs_colours = demand.colours || (games_.round(game).is_stage() && list_.round(listed).number());
      for (const bool is_turned : {false, true}) {
        if (is_turned && needs_colours && listed.has_colours && game.has_colours) continue;
        if (!may_be(game.names[0], listed_as(listed, is_turned, Colour::black), demand) ||
            !may_be(game.names[1], listed_as(listed, is_turned, Colour::white), demand))
          continue;
        if (demand.result &&
            !(needs_colours ? states_result(listed, game, is_turned).value_or(false) : has_same_discs(listed, game)))
          continue;
        found.push_back({lines, is_turned});
        break;
      }
    }
    return found;
  }

  std::vector<GameGroup> open_groups(const Demand& demand) {
    OutcomeGroups numbers;
    std::vector<GameGroup> groups;
    for (const std::size_t index : open_games()) {
      const Pairing& game = game_at(index);
      const auto [is_stage, has_round, round] = round_key(game, demand);
      const auto [number, is_new] = numbers.add(game, game.names[0], game.names[1], game.players[0], game.players[1],
                                                is_stage, has_round, round.value_or(-1));
      if (is_new) groups.push_back({.fits = fits(game, demand)});
      groups[number].games.push_back(index);
    }
    return groups;
  }

  /// In the list's order; of lines that are alike, only the first two.
  std::vector<LineMatch> open_lines(const GameGroup& group) {
    std::vector<LineMatch> found;
    for (const FittingLines& fit : group.fits)
      fit.lines->for_first_open(match_.games, [&](std::size_t line) { found.push_back({line, fit.is_turned}); });
    std::ranges::sort(found, {}, &LineMatch::line);
    return found;
  }

  LineDoubts doubts_of(const GameGroup& group) const {
    LineDoubts doubts;
    for (const FittingLines& fit : group.fits) {
      for (const std::size_t line : fit.lines->lines()) {
        auto& [first, count] = match_.games[line] ? doubts.taken : doubts.open;
        ++count;
        if (first.size() == LineDoubts::Some::most_kept && line > first.back()) continue;
        first.insert(std::ranges::lower_bound(first, line), line);
        if (first.size() > LineDoubts::Some::most_kept) first.pop_back();
      }
    }
    return doubts;
  }

  /// Of several lines between the same two players: the first that states the result, or the one with the nearest.
  std::optional<LineMatch> choose(std::size_t index, const std::vector<LineMatch>& found, const Demand& demand) const {
    const auto players = [&](const LineMatch& fit) {
      return std::pair(listed_as(line_at(fit.line), fit.is_turned, Colour::black),
                       listed_as(line_at(fit.line), fit.is_turned, Colour::white));
    };
    if (found.empty() ||
        std::ranges::any_of(found, [&](const LineMatch& fit) { return players(fit) != players(found[0]); }))
      return std::nullopt;
    if (found.size() == 1 || demand.result) return found[0];
    const auto distance = [&](const LineMatch& fit) {
      const std::optional<Discs>& listed = line_at(fit.line).discs;
      const std::optional<Discs>& own = game_at(index).discs;
      return listed && own ? std::abs((fit.is_turned ? listed->white : listed->black) - own->black) : 0.0F;
    };
    const LineMatch nearest = std::ranges::min(found, {}, distance);
    return std::ranges::count(found, distance(nearest), distance) == 1 ? std::optional(nearest) : std::nullopt;
  }

  /// Gives a line to a game if no game of other players wants it too. Returns whether any was given.
  bool match_open_games(std::vector<GameGroup>& groups, const Demand& demand) {
    struct Wish {
      LineMatch fit;
      std::size_t game;
      GameGroup* group;
    };
    std::vector<Wish> wishes;
    std::erase_if(groups, [](const GameGroup& group) { return group.open().empty() || group.fits.empty(); });
    for (GameGroup& group : groups) {
      const std::vector<LineMatch> found = open_lines(group);
      if (found.empty()) group.fits.clear();
      if (const auto chosen = choose(group.open()[0], found, demand))
        wishes.push_back({*chosen, group.open()[0], &group});
    }
    std::ranges::sort(wishes, {}, [](const Wish& wish) { return std::pair(wish.fit.line, wish.game); });
    bool has_matched = false;
    for (auto first = wishes.begin(); first != wishes.end();) {
      const Wish& wish = *first;
      const auto last =
          std::find_if(first, wishes.end(), [&](const Wish& one) { return one.fit.line != wish.fit.line; });
      const auto has_copies = [&](const Wish& other) { return has_only_copies(*other.group, game_at(wish.game)); };
      if (std::all_of(std::exchange(first, last), last, has_copies)) {
        match_.lines[wish.game] = wish.fit;
        match_.games[wish.fit.line] = wish.game;
        ++wish.group->matched;
        has_matched = true;
      }
    }
    return has_matched;
  }

  bool has_only_copies(const GameGroup& group, const Pairing& own) const {
    const bool is_named = own.names[0] != no_name && own.names[1] != no_name;
    if (is_named && std::ranges::is_permutation(game_at(group.games[0]).players, own.players)) return true;
    return std::ranges::all_of(group.open(), [&](std::size_t game) {
      const Pairing& other = game_at(game);
      return &other == &own || (!own.moves.empty() && std::ranges::equal(other.moves, own.moves));
    });
  }

  /// The listed players whom a game speaks for, by its opponent's name if that is known, its colour, round and outcome.
  using Ballots = std::map<std::tuple<std::uint32_t, Colour, RoundKey, OutcomeKey>, std::vector<Player>>;

  /// `no_name` unless the list may have that player.
  std::uint32_t known_opponent(const Pairing& game, Colour colour) const {
    const std::uint32_t name = game.names.at(index_of(opponent(colour)));
    return candidates_[name].empty() ? no_name : name;
  }

  const std::vector<Player>& ballot_of(const Pairing& game, Colour colour, Ballots& ballots) {
    const std::uint32_t other_name = known_opponent(game, colour);
    const auto [entry, is_new] =
        ballots.try_emplace({other_name, colour, round_key(game, only_the_round), outcome_key(game)});
    std::vector<Player>& players = entry->second;
    if (!is_new) return players;
    for (LineKind* kind : kinds_for_round({other_name, no_name}, game)) {
      const Pairing& listed = *kind->model;
      for (const bool is_turned : {false, true}) {
        if ((is_turned && listed.has_colours) || listed.is_bye() != game.is_bye() ||
            !states_result(listed, game, is_turned).value_or(false))
          continue;
        if (other_name != no_name &&
            !may_be(other_name, listed_as(listed, is_turned, opponent(colour)), only_the_round))
          continue;
        if (LineQueue* lines = lines_in_round(*kind, game))
          lines->for_first_open(match_.games,
                                [&](std::size_t) { players.push_back(listed_as(listed, is_turned, colour)); });
      }
    }
    std::ranges::sort(players);
    players.erase(std::unique(players.begin(), players.end()), players.end());
    std::erase(players, Player::unknown);
    return players;
  }

  /// The player whom most of a name's games speak for, if there are enough and no other comes near. Only some of those
  /// games may have a ballot.
  std::optional<Player> winner_of(std::span<const std::vector<Player>* const> ballots, std::size_t games,
                                  Majority majority) {
    const std::size_t least = std::max(majority.fewest_games, majority.share.of(games));
    if (ballots.size() < least) return std::nullopt;
    for (const std::vector<Player>* ballot : ballots) {
      for (const Player player : *ballot) ++votes_[index_of(player)];
    }
    Player best = Player::unknown;
    std::size_t most = 0;
    std::size_t next_most = 0;
    for (const std::vector<Player>* ballot : ballots) {
      for (const Player player : *ballot) {
        const std::size_t count = std::exchange(votes_[index_of(player)], 0);
        next_most = std::max(next_most, std::min(count, most));
        if (count > most) most = count, best = player;
      }
    }
    return most >= least && next_most + majority.lead <= most ? std::optional(best) : std::nullopt;
  }

  /// Identifies the names that have led to no line. Returns whether any was.
  bool learn_names() {
    std::vector<bool> is_settled(games_.name_count());
    for (std::size_t game = 0; game < match_.lines.size(); ++game) {
      for (const std::uint32_t name : game_at(game).names)
        is_settled[name] = is_settled[name] || name == no_name || match_.lines[game] ||
                           (!candidates_[name].empty() && candidates_[name][0].likeness == Likeness::same) ||
                           learned_.contains(name);
    }
    struct Voice {
      const std::vector<Player>* ballot;
      bool knows_opponent;
    };
    Ballots ballots;
    std::map<std::uint32_t, std::vector<Voice>> voices;
    for (const std::size_t index : open_games()) {
      const Pairing& game = game_at(index);
      for (const Colour colour : both_colours) {
        if (const std::uint32_t name = game.names.at(index_of(colour)); !is_settled[name])
          voices[name].push_back({&ballot_of(game, colour, ballots), known_opponent(game, colour) != no_name});
      }
    }
    const std::size_t before = learned_.size();
    for (const auto& [name, own] : voices) {
      std::vector<const std::vector<Player>*> all;
      std::vector<const std::vector<Player>*> with_opponent;
      for (const Voice& voice : own) {
        all.push_back(voice.ballot);
        if (voice.knows_opponent) with_opponent.push_back(voice.ballot);
      }
      std::optional<Player> player = winner_of(with_opponent, own.size(), with_known_opponents);
      if (!player) player = winner_of(all, own.size(), by_scores_alone);
      if (!player) continue;
      learned_.insert(name);
      kinds_by_round_.erase(name);
      candidates_[name] = {{static_cast<std::uint32_t>(*player), Likeness::none}};
    }
    return learned_.size() > before;
  }

  void note_inexact_names() {
    std::set<std::pair<std::uint32_t, Player>> noted;
    // By name. Most are one player throughout.
    std::vector<std::optional<Player>> latest(games_.name_count());
    for (std::size_t game = 0; game < match_.lines.size(); ++game) {
      const std::optional<LineMatch> fit = match_.lines[game];
      for (const Colour colour : both_colours) {
        if (!fit) break;
        const std::uint32_t name = game_at(game).names.at(index_of(colour));
        const Player listed = listed_as(line_at(fit->line), fit->is_turned, colour);
        if (std::exchange(latest[name], listed) == listed || is_written_alike(games_.name(name), list_.name(listed)) ||
            !noted.emplace(name, listed).second)
          continue;
        match_.inexact_names.push_back(
            {name, listed, likeness(PersonName(games_.name(name)), PersonName(list_.name(listed)))});
      }
    }
  }

  const Event& games_;
  const Event& list_;
  LineIndex index_;
  /// By listed player; all 0 between two counts.
  std::vector<std::size_t> votes_ = std::vector<std::size_t>(list_.player_count());
  /// By a name of the games: the listed players that it may mean, the likest first.
  std::vector<std::vector<NameRegister::Match>> candidates_;
  std::set<std::uint32_t> learned_;
  /// By the only name of a game, once that has been asked for.
  std::unordered_map<std::uint32_t, KindsByRound> kinds_by_round_;
  ResultsMatch match_;
};

/// The same players meet at other events, but not with the same scores or in the same rounds.
std::vector<bool> listed_occasions(const Event& games, const Event& list, const ResultsMatch& match) {
  struct Evidence {
    std::size_t games = 0;
    std::size_t matched = 0;
    std::size_t agreeing = 0;
    std::size_t in_round = 0;
  };
  std::vector<Evidence> all(games.occasions().size());
  for (std::size_t index = 0; index < match.lines.size(); ++index) {
    const Pairing& game = games.pairings()[index];
    Evidence& evidence = all[game.occasion];
    ++evidence.games;
    const std::optional<LineMatch> fit = match.lines[index];
    evidence.matched += fit || !match.doubts[index].empty() ? 1 : 0;
    if (!fit) continue;
    const Pairing& line = list.pairings()[fit->line];
    evidence.agreeing += has_same_discs(line, game) || !line.winner || !game.winner ? 1 : 0;
    evidence.in_round += games.round(game).number() && games.round(game).number() == list.round(line).number() ? 1 : 0;
  }
  // So few games cannot show that a list is wrong, only that they are.
  constexpr std::size_t fewest_telling_games = 6;
  // So few, of which none finds its line, may all be mistyped.
  constexpr std::size_t most_stray_games = 2;
  // Slips change many scores, but hardly a round.
  constexpr Share least_agreeing{1, 3};
  constexpr Share least_in_round{3, 4};
  std::vector<bool> is_listed;
  for (const Evidence& evidence : all) {
    const std::size_t most = std::min(evidence.games, list.pairings().size());
    const bool is_alone = all.size() == 1;
    is_listed.push_back(
        most < fewest_telling_games
            ? evidence.agreeing > 0 || (is_alone && (evidence.matched > 0 || evidence.games <= most_stray_games))
            : evidence.agreeing >= least_agreeing.of(most) || evidence.in_round >= least_in_round.of(most));
  }
  return is_listed;
}

}  // namespace

std::optional<bool> states_result(const Pairing& line, const Pairing& game, bool is_turned) {
  if (!line.winner || !game.winner) return std::nullopt;
  const Winner winner = is_turned ? reversed(*line.winner) : *line.winner;
  const std::optional<Discs> discs = is_turned && line.discs ? line.discs->reversed() : line.discs;
  const bool is_level = game.winner == Winner::draw && line.ending == Ending::tie_break;
  if (winner != game.winner && !is_level) {
    // The sheet need not say what the list does: that the board's winner lost on time.
    return line.ending == Ending::timed_out && game.ending == Ending::played_out && !game.recorded;
  }
  if (!discs || !game.discs || game.is_bye() || discs == game.discs || discs == game.on_board) return true;
  if (game.on_board && discs->black - discs->white == game.on_board->black - game.on_board->white &&
      discs->black + discs->white == static_cast<float>(Shape{}.squares()))
    return true;
  // Events differ in what a loss on time scores.
  return game.ending == Ending::timed_out ? !game.recorded
                                          : line.ending == Ending::timed_out && game.ending == Ending::played_out;
}

ResultsMatch match_results(const Event& games, const Event& list) {
  if (games.pairings().empty()) return {.games = std::vector<std::optional<std::size_t>>(list.pairings().size())};
  ResultsMatch match = Matcher(games, list, std::vector<bool>(games.occasions().size(), true)).run();
  std::vector<bool> is_listed = listed_occasions(games, list, match);
  return is_listed == match.is_listed_occasion ? std::move(match) : Matcher(games, list, std::move(is_listed)).run();
}

}  // namespace flipbook
