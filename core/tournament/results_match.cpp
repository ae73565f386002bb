#include "core/tournament/results_match.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/names/name_register.h"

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

enum class Lines : std::uint8_t { open, taken_too };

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
  return equal_ignoring_case(plain(a), plain(b));
}

class Matcher {
 public:
  Matcher(const Event& games, const Event& list, std::vector<bool> is_listed_occasion)
      : games_(games), list_(list), lines_of_(list.player_count()), candidates_(games.name_count()) {
    match_.lines.resize(games.pairings().size());
    match_.doubts.resize(games.pairings().size());
    match_.games.resize(list.pairings().size());
    match_.is_listed_occasion = std::move(is_listed_occasion);
    for (std::size_t line = 0; line < list.pairings().size(); ++line) {
      for (const Player player : std::set(line_at(line).players.begin(), line_at(line).players.end()))
        lines_of_[index_of(player)].push_back(line);
      all_lines_.push_back(line);
    }
    std::vector<std::string_view> names;
    for (std::size_t player = 0; player < list.player_count(); ++player)
      names.push_back(list.name(static_cast<Player>(player)));
    const NameRegister known(names, Likeness::part);
    for (std::uint32_t name = 1; name < games.name_count(); ++name) {
      auto& found = candidates_[name] = known.alike(games.name(name));
      if (!found.empty() && found[0].likeness == Likeness::same)
        std::erase_if(found, [](const auto& one) { return one.likeness != Likeness::same; });
    }
  }

  ResultsMatch run() {
    do {
      for (const Demand& demand : demands) {
        while (match_open_games(demand)) {
        }
      }
    } while (learn_names());
    for (const std::size_t game : open_games()) {
      for (const LineMatch& fit : fits(game, only_the_round, Lines::taken_too)) match_.doubts[game].push_back(fit.line);
    }
    note_inexact_names();
    return std::move(match_);
  }

 private:
  const Pairing& game_at(std::size_t index) const { return games_.pairings()[index]; }
  const Pairing& line_at(std::size_t index) const { return list_.pairings()[index]; }
  static Player listed_as(const Pairing& line, bool is_turned, Colour in_game) {
    return line[is_turned ? opponent(in_game) : in_game];
  }

  std::vector<std::size_t> open_games() const {
    std::vector<std::size_t> open;
    for (std::size_t game = 0; game < match_.lines.size(); ++game) {
      if (!match_.lines[game] && match_.is_listed_occasion[game_at(game).occasion]) open.push_back(game);
    }
    return open;
  }

  bool shares_round(const Pairing& line, const Pairing& game) const {
    const Round& listed = list_.round(line);
    const Round& own = games_.round(game);
    // Finals have many names, and some number them on.
    return !listed.number() || !own.is_known() || listed.number() == own.number();
  }

  bool may_be(std::uint32_t name, Player listed, const Demand& demand) const {
    if (name == no_name || listed == Player::unknown)
      return demand.result || (name == no_name && listed == Player::unknown);
    const auto& found = candidates_[name];
    return std::ranges::any_of(found, [&](const auto& one) {
      return one.index == index_of(listed) && (!demand.likest_names || one.likeness == found[0].likeness);
    });
  }

  std::vector<std::size_t> lines_with_a_player_of(const Pairing& game) const {
    if (game.names[0] == no_name && game.names[1] == no_name) return all_lines_;
    std::vector<std::size_t> lines;
    for (const std::uint32_t name : game.names) {
      for (const auto& candidate : candidates_[name])
        lines.insert(lines.end(), lines_of_[candidate.index].begin(), lines_of_[candidate.index].end());
    }
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
  }

  std::vector<LineMatch> fits(std::size_t index, const Demand& demand, Lines lines = Lines::open) const {
    const Pairing& game = game_at(index);
    std::vector<LineMatch> found;
    for (const std::size_t line : lines_with_a_player_of(game)) {
      const Pairing& listed = line_at(line);
      if ((match_.games[line] && lines == Lines::open) || listed.is_bye() != game.is_bye() ||
          (demand.round && !shares_round(listed, game)))
        continue;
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
        found.push_back({line, is_turned});
        break;
      }
    }
    return found;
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
  bool match_open_games(const Demand& demand) {
    std::map<std::size_t, std::vector<std::pair<std::size_t, LineMatch>>> wishes;
    for (const std::size_t game : open_games()) {
      if (const auto chosen = choose(game, fits(game, demand), demand))
        wishes[chosen->line].emplace_back(game, *chosen);
    }
    bool has_matched = false;
    for (const auto& [line, games] : wishes) {
      const auto [first, fit] = games[0];
      const auto is_copy = [&, &own = game_at(first)](const auto& wish) {
        const Pairing& other = game_at(wish.first);
        const bool is_named = own.names[0] != no_name && own.names[1] != no_name;
        return &other == &own || (is_named && std::ranges::is_permutation(other.players, own.players)) ||
               (!own.moves.empty() && std::ranges::equal(other.moves, own.moves));
      };
      if (!std::ranges::all_of(games, is_copy)) continue;
      match_.lines[first] = fit;
      match_.games[line] = first;
      has_matched = true;
    }
    return has_matched;
  }

  /// How many of a name's games speak for each listed player.
  struct Votes {
    std::size_t games = 0;
    std::map<Player, std::size_t> with_opponent;
    std::map<Player, std::size_t> by_score_alone;
  };

  void add_votes(const Pairing& game, Colour colour, Votes& votes) const {
    const std::uint32_t other_name = game.names.at(index_of(opponent(colour)));
    const bool knows_opponent = !candidates_[other_name].empty();
    std::set<Player> players;
    for (const std::size_t line : knows_opponent ? lines_with_a_player_of(game) : all_lines_) {
      const Pairing& listed = line_at(line);
      if (match_.games[line] || !shares_round(listed, game) || listed.is_bye() != game.is_bye()) continue;
      for (const bool is_turned : {false, true}) {
        if ((is_turned && listed.has_colours) || !states_result(listed, game, is_turned).value_or(false)) continue;
        if (!knows_opponent || may_be(other_name, listed_as(listed, is_turned, opponent(colour)), only_the_round))
          players.insert(listed_as(listed, is_turned, colour));
      }
    }
    players.erase(Player::unknown);
    ++votes.games;
    for (const Player player : players) ++(knows_opponent ? votes.with_opponent : votes.by_score_alone)[player];
  }

  /// The player whom most of the games speak for, if there are enough and no other comes near.
  static std::optional<Player> winner_of(const std::map<Player, std::size_t>& votes, std::size_t games,
                                         Majority majority) {
    const std::size_t least = std::max(majority.fewest_games, majority.share.of(games));
    if (votes.empty()) return std::nullopt;
    const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    const auto is_close = [&](const auto& vote) { return vote.second + majority.lead > best->second; };
    return best->second >= least && std::ranges::count_if(votes, is_close) == 1 ? std::optional(best->first)
                                                                                : std::nullopt;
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
    std::map<std::uint32_t, Votes> votes;
    for (const std::size_t game : open_games()) {
      for (const Colour colour : both_colours) {
        const std::uint32_t name = game_at(game).names.at(index_of(colour));
        if (!is_settled[name]) add_votes(game_at(game), colour, votes[name]);
      }
    }
    const std::size_t before = learned_.size();
    for (const auto& [name, own] : votes) {
      std::map<Player, std::size_t> all = own.by_score_alone;
      for (const auto& [player, count] : own.with_opponent) all[player] += count;
      std::optional<Player> player = winner_of(own.with_opponent, own.games, with_known_opponents);
      if (!player) player = winner_of(all, own.games, by_scores_alone);
      if (!player) continue;
      learned_.insert(name);
      candidates_[name] = {{static_cast<std::uint32_t>(*player), Likeness::none}};
    }
    return learned_.size() > before;
  }

  void note_inexact_names() {
    std::set<std::pair<std::uint32_t, Player>> noted;
    for (std::size_t game = 0; game < match_.lines.size(); ++game) {
      const std::optional<LineMatch> fit = match_.lines[game];
      for (const Colour colour : both_colours) {
        if (!fit) break;
        const std::uint32_t name = game_at(game).names.at(index_of(colour));
        const Player listed = listed_as(line_at(fit->line), fit->is_turned, colour);
        if (!noted.emplace(name, listed).second || is_written_alike(games_.name(name), list_.name(listed))) continue;
        match_.inexact_names.push_back(
            {name, listed, likeness(PersonName(games_.name(name)), PersonName(list_.name(listed)))});
      }
    }
  }

  const Event& games_;
  const Event& list_;
  std::vector<std::size_t> all_lines_;
  /// By listed player.
  std::vector<std::vector<std::size_t>> lines_of_;
  /// By a name of the games: the listed players that it may mean, the likest first.
  std::vector<std::vector<NameRegister::Match>> candidates_;
  std::set<std::uint32_t> learned_;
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
  ResultsMatch match = Matcher(games, list, std::vector<bool>(games.occasions().size(), true)).run();
  std::vector<bool> is_listed = listed_occasions(games, list, match);
  return is_listed == match.is_listed_occasion ? std::move(match) : Matcher(games, list, std::move(is_listed)).run();
}

}  // namespace flipbook
