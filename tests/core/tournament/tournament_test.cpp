#include <fmt/format.h>

#include "core/tournament/event_checks.h"
#include "core/tournament/results_check.h"
#include "core/tournament/standings.h"
#include "tests/support/catch.h"
#include "tests/support/snapshot.h"

namespace flipbook {
namespace {

/// Rows of round, Black, White, result and perhaps moves, with `;` between them.
Event event_of(std::string rows) {
  std::ranges::replace(rows, ';', '\n');
  Event event;
  test::for_each_game({.moves_texts = {"Round,Black,White,Result,Moves\n" + rows}}, [&](const Game& game) {
    event.add(game, {"rows", event.pairings().size() + 1});
  });
  return event;
}

std::string codes_of(const std::vector<PairingFinding>& findings) {
  std::string codes;
  for (const PairingFinding& finding : findings) codes.append(codes.empty() ? "" : " ") += to_string(finding.fault);
  return codes;
}

using TournamentCases = std::initializer_list<std::pair<std::string, std::string_view>>;

}  // namespace

TEST_CASE("a round has one number however it is written", "[tournament]") {
  for (const char* text : {"6", "06", "6.0", "6.2", "R6", "Round 6"}) {
    INFO(text);
    CHECK((Round(text).number() == 6 && Round(text).key() == Round("6").key()));
  }
  for (const char* text : {"Final", "Semi-final"}) CHECK(Round(text).is_stage());
  CHECK_FALSE(Round("").is_known());
}

TEST_CASE("the standings go by points, and then by the quotient", "[tournament]") {
  // Rank, player, points and discs.
  for (const auto& [rows, expected] : TournamentCases{
           {"1,Ash,Elm,40-24", "1 Ash 1 40;2 Elm 0 24;"},
           {"1,Ash,Elm,32-32", "1 Ash 0.5 32;1 Elm 0.5 32;"},
           {"1,Ash,Elm,33-31;1,Oak,Yew,4-60", "1 Yew 1 60;2 Ash 1 33;3 Elm 0 31;4 Oak 0 4;"},
           {"1,Ash,Elm,33-31;2,Elm,Ash,60-4", "1 Elm 1 91;2 Ash 1 37;"},
           {"1,Anna Ash,Elm,40-24;2,Elm,ASH Anna,20-44", "1 Anna Ash 2 84;2 Elm 0 44;"},
           {"1,Ash,Elm,40-24;Final,Elm,Ash,64-0", "1 Ash 1 40;2 Elm 0 24;"},
       }) {
    const Event event = event_of(rows);
    std::string table;
    for (const Standing& row : standings_of(event, event.pairings(), {}).rows)
      table += fmt::format("{} {} {} {};", row.rank, row.player, row.points, row.discs.value_or(-1));
    INFO(rows);
    CHECK(table == expected);
  }
}

TEST_CASE("an event's games are compared with each other", "[tournament]") {
  const std::string round_1 = "1,Ash,Elm,40-24;1,Oak,Yew,30-34;";
  for (const auto& [rows, codes] : TournamentCases{
           {round_1 + "2,Ash,Oak,33-31;2,Elm,Yew,20-44", ""},
           {round_1 + "1,Ash,Fir,33-31", "twice-in-round"},
           {round_1 + "3,Ash,Oak,33-31;3,Elm,Yew,20-44", "missing-game"},
           {round_1 + "2,Ash,Oak,33-31;3,Ash,Yew,35-29;3,Elm,Oak,20-44", "missing-game"},
       }) {
    const Event event = event_of(rows);
    std::vector<PairingFinding> findings;
    find_repeated_games(event, findings);
    find_missing_games(event, findings);
    INFO(rows);
    CHECK(codes_of(findings) == codes);
  }
}

TEST_CASE("a game is held against its line of the list", "[tournament]") {
  const Event list = event_of("1,Anna Ash,Bea Birch,40-24;1,Cyril Cedar,Hugo Hazel,30-34");
  for (const auto& [row, codes] : TournamentCases{
           {"1,Anna Ash,Bea Birch,40-24", ""},
           {"1,ASH Anna,B. Birch,40-24", ""},
           {",Ash,Birch,40-24", ""},
           {"1,Anna Ash,Bea Birch,41-23", "result-differs"},
           {"1,Bea Birch,Anna Ash,24-40", ""},
           {"1,Bea Birch,Anna Ash,24-40,f5d6", "colours-swapped"},
           {"2,Willow,Rowan,50-14", "unlisted-game"},
       }) {
    const Event games = event_of(row + ";1,Cyril Cedar,Hugo Hazel,30-34");
    INFO(row);
    CHECK(codes_of(findings_of_games(games, list, match_results(games, list))) == codes);
  }
}

}  // namespace flipbook
