#include "core/tournament/results_check.h"

#include <fmt/format.h>

#include "core/base/wording.h"

namespace flipbook {
namespace {

/// With the game's Black first.
std::string result_words(const Event& games, const Pairing& game, const Pairing& stated, bool is_turned) {
  const Winner winner =
      is_turned ? reversed(stated.winner.value_or(Winner::draw)) : stated.winner.value_or(Winner::draw);
  const Colour colour = winner == Winner::black ? Colour::black : Colour::white;
  const std::string who =
      winner == Winner::draw
          ? "a draw"
          : fmt::format("a win for {}", games.name(game, colour).empty() ? title(colour) : games.name(game, colour));
  return stated.discs ? fmt::format("{}, {}", to_string(is_turned ? stated.discs->reversed() : *stated.discs), who)
                      : who;
}

std::string_view likely_cause(const Pairing& line, const Pairing& game, bool is_turned) {
  if (states_result(line, game, !is_turned) == true) return "; the score or the players may be the wrong way round";
  const float lower = line.discs ? std::min(line.discs->black, line.discs->white) : 32;
  const bool is_time_score =
      lower == 0 ||
      (lower == 31 && (is_turned ? reversed(line.winner.value_or(Winner::draw)) : line.winner) != game.winner);
  return game.on_board && is_time_score ? "; a loss on time would give that" : "";
}

void compare(const Event& games, const Event& list, std::size_t index, LineMatch fit,
             std::vector<PairingFinding>& findings) {
  const Pairing& game = games.pairings()[index];
  const Pairing& line = list.pairings()[fit.line];
  const std::string where = to_string(list.origin(line));
  const bool is_swapped = fit.is_turned && line.has_colours && game.has_colours && !game.moves.empty();
  if (is_swapped) {
    findings.push_back({index, Fault::colours_swapped, Severity::error,
                        fmt::format("{} has {} as Black and {} as White", where, list.name(line, Colour::black),
                                    list.name(line, Colour::white))});
  }
  if (states_result(line, game, fit.is_turned) != false || (is_swapped && states_result(line, game, false) == true))
    return;
  findings.push_back(
      {index, Fault::result_differs, Severity::error,
       fmt::format("the game gives {}, but {} has {}{}", result_words(games, game, game, false), where,
                   result_words(games, game, line, fit.is_turned), likely_cause(line, game, fit.is_turned))});
}

std::string why_unlisted(const Event& games, const Event& list, const ResultsMatch& match, std::size_t index) {
  std::vector<std::string> open;
  std::vector<std::string> taken;
  const LineDoubts& doubts = match.doubts[index];
  for (const std::size_t line : doubts.open.first) {
    const Pairing& listed = list.pairings()[line];
    open.push_back(fmt::format("{} ({})", to_string(list.origin(listed)), list.players_text(listed)));
  }
  for (const std::size_t line : doubts.taken.first)
    taken.push_back(to_string(games.origin(games.pairings()[match.games[line].value_or(index)])));
  if (!open.empty())
    return "cannot tell which line of the list this game is; it could be " + first_of_many(open, doubts.open.count);
  if (!taken.empty())
    return "the list has no other game of these players than that at " + first_of_many(taken, doubts.taken.count);
  const Pairing& game = games.pairings()[index];
  return games.round(game).number() ? "the list has no such game in round " + games.round(game).key()
                                    : "the list has no such game";
}

}  // namespace

std::vector<PairingFinding> findings_of_games(const Event& games, const Event& list, const ResultsMatch& match) {
  std::vector<PairingFinding> findings;
  std::vector<std::size_t> strangers;
  for (std::size_t index = 0; index < match.lines.size(); ++index) {
    const Pairing& game = games.pairings()[index];
    if (const std::optional<LineMatch> fit = match.lines[index]) {
      compare(games, list, index, *fit, findings);
    } else if (!match.is_listed_occasion[game.occasion]) {
      strangers.push_back(index);
    } else if (!game.is_bye()) {
      // Most lists leave their byes out.
      findings.push_back({index, Fault::unlisted_game, Severity::error, why_unlisted(games, list, match, index)});
    }
  }
  if (strangers.empty()) return findings;
  findings.push_back({strangers[0], Fault::unlisted_game, Severity::error,
                      strangers.size() == 1
                          ? "this game is of another event than the list"
                          : fmt::format("this game and {} more are of other events than the list; --event picks one",
                                        strangers.size() - 1)});
  return findings;
}

std::vector<PairingFinding> findings_of_lines(const Event& list, const ResultsMatch& match, const Ranges& rounds) {
  std::vector<PairingFinding> findings;
  for (std::size_t index = 0; index < match.games.size(); ++index) {
    const Pairing& line = list.pairings()[index];
    const Round& round = list.round(line);
    const bool is_asked =
        rounds.empty() || (round.number() && rounds.contains(static_cast<std::uint64_t>(*round.number())));
    if (match.games[index] || line.is_bye() || line.ending == Ending::forfeited || !is_asked) continue;
    findings.push_back({index, Fault::missing_sheet, Severity::warning,
                        round.number() ? "there is no record of this game of round " + round.key()
                                       : "there is no record of this game"});
  }
  return findings;
}

bool has_players_swapped(const Pairing& line, const Pairing& game, bool is_turned) {
  return is_turned && line.has_colours &&
         (!line.winner || !game.winner || !game.has_colours || line.winner == game.winner);
}

}  // namespace flipbook
