// A wrong result never passes, however it is typed; a right one in a known language does.

#include <fmt/format.h>

#include <random>

#include "tests/support/shell.h"
#include "tests/support/snapshot.h"
#include "tests/support/transcripts.h"

using namespace flipbook;
using namespace flipbook::test;

namespace typed_test {
namespace {

/// What `check --strict` accepts.
bool passes(const std::string& text) {
  return std::ranges::all_of(read_snapshots(text), [](const Snapshot& game) { return game.faults.empty(); });
}

/// {b} and {w} are the names, {x} and {y} their discs, {v} and {l} the winner and the loser, {h} and {k} their discs,
/// and {d} the difference.
const std::vector<std::string> known_wordings{"{b} {x}-{y} {w}",
                                              "{b} v {w}\nB{x} W{y}",
                                              "Blanc {w} {y}\nNoir {b} {x}",
                                              "Open 2026 - Paris\n{b} {x}-{y} {w}",
                                              "{b} v {w} {x}:{y}",
                                              "{b} - {w}  {x}/{y}",
                                              "{b} ({x}) - {w} ({y})",
                                              "{b} {x} {w} {y}",
                                              "{b} (1850) {x} - {y} {w} (1720)",
                                              "Table 4: {b} {x}-{y} {w}",
                                              "{b}\t{w}\t{x}\t{y}",
                                              "{w} (W) {y}-{x} {b} (B)",
                                              "{b} vs. {w}, {v} wins by {d}",
                                              "{b} v {w}\n{v} beat {l} {h}-{k}",
                                              "{b} v {w}\n{l} lost {k}-{h}",
                                              "{b} v {w}\nWinner: {v}",
                                              "{b} v {w}\nFinal score: {x} to {y}",
                                              "{b} v {w}\nTally: {x}-{y}",
                                              "{b} v {w}\nBlack {x}, White {y}",
                                              "{b} v {w}\n{v} +{d}",
                                              "{b} {x}\n{w} {y}",
                                              "Black: {b} {x}\nWhite: {w} {y}",
                                              "{b} contre {w} : {x} à {y}",
                                              "Noirs : {b} ({x} pions)\nBlancs : {w} ({y} pions)",
                                              "{b} contre {w}\nVictoire de {v}",
                                              "{b} contre {w}\n{v} gagne de {d} pions",
                                              "{w} (B) {y}-{x} {b} (N)",
                                              "{b} gegen {w} {x} zu {y}",
                                              "Schwarz: {b}\nWeiß: {w}\n{v} gewinnt mit {h}:{k}",
                                              "{b} tegen {w}\nUitslag: {x}-{y}",
                                              "Zwart: {b}\nWit: {w}\n{v} wint met {d} schijven verschil",
                                              "Nero: {b}\nBianco: {w}\nVince {v} {h} a {k}",
                                              "Negras: {b}\nBlancas: {w}\n{v} gana por {d} fichas",
                                              "黒：{b}\n白：{w}\n{v}の{d}石勝ち",
                                              "{b} {x}対{y} {w}",
                                              "{b} 対 {w}\n黒{x}石 白{y}石",
                                              "黑方：{b}\n白方：{w}\n比分：{x}比{y}",
                                              "흑: {b}\n백: {w}\n{v} 승",
                                              "{b} 대 {w} {x}:{y}",
                                              "● {b} {x} ○ {w} {y}",
                                              "Black,Discs,White,Discs\n{b},{x},{w},{y}",
                                              "{b} v {w}\nhttps://example.org/game?id=7&score={x}-{y}",
                                              "{b} v {w}\n{v} def. {l} {h}-{k}",
                                              "# {b} {x}-{y} {w}"};
const std::vector<std::string> unknown_wordings{
    "{b} v {w}\n{v} nyert",         "{b} v {w}\nGyőztes: {v}", "{b} v {w}\nFekete {x}\nFehér {y}",
    "{b} v {w}\n{v} nyert {h}-{k}", "Event: Cup {x}-{y}",      "{b} v {w}\nsonuç {x} ile {y}",
    "{b} v {w}\n{l} did not win"};
const std::vector<std::string> known_tables{"Black,White,Result,Moves\n{b},{w},{x}-{y},",
                                            "Noir;Pions;Blanc;Pions;Coups\n{b};{x};{w};{y};",
                                            "Weiß;Schwarz;Steine Weiß;Steine Schwarz;Züge\n{w};{b};{y};{x};",
                                            "黒,白,結果,棋譜\n{b},{w},{v}の勝ち,",
                                            "Zwart;Wit;Winnaar;Zetten\n{b};{w};{v};",
                                            "Black,White,Result,Moves\n{b},{w},{x}:{y}:00,",
                                            "Black,White,Notes,Moves\n{b},{w},{v} won by {d},"};
const std::vector<std::string> unknown_tables{"Black,White,Eredmény,Moves\n{b},{w},{x}-{y},",
                                              "Black,White,Egy,Kettő,Moves\n{b},{w},{x},{y},",
                                              "Black,White,Győztes,Moves\n{b},{w},{v},"};

std::string filled(const std::string& wording, const std::pair<std::string, std::string>& names, int black) {
  const int white = 64 - black;
  const auto& [first, second] = names;
  return fmt::format(fmt::runtime(wording), fmt::arg("b", first), fmt::arg("w", second), fmt::arg("x", black),
                     fmt::arg("y", white), fmt::arg("v", black > white ? first : second),
                     fmt::arg("l", black > white ? second : first), fmt::arg("h", std::max(black, white)),
                     fmt::arg("k", std::min(black, white)), fmt::arg("d", std::abs(black - white)));
}

}  // namespace

TEST_CASE("a wrong result never passes, and a right one in a known language does", "[typed]") {
  const std::vector<std::pair<std::string, std::string>> names{
      {"Ash", "Birch"},   {"ASH Anna", "BIRCH Bo"}, {"jan de es", "piet van eik"},  {"青木", "白川"},
      {"김솔", "백느티"}, {"Ясень", "Берёза"},      {"Zoé O'Ash", "Jean-Luc Orme"}, {"ash_99", "Ken Round"}};
  const std::vector<std::string> titles{
      "", "Round 3\n", "Date: 5 décembre 2026\n", "Autumn Cup 2026\n", "2026-12-05 10:30\n", "第2回戦\n", "Table 12\n"};
  const std::string moves = Scratch().out("flipbook convert samples/club.pgn --game 1 --to text");
  constexpr int black_discs = 38;
  REQUIRE(reading_of("38-26 " + moves) == "||38-26|ok|60\n");
  std::mt19937 random(12);
  for (const auto* wordings : {&known_wordings, &unknown_wordings, &known_tables, &unknown_tables}) {
    const bool is_table = wordings == &known_tables || wordings == &unknown_tables;
    const bool is_known = wordings == &known_wordings || wordings == &known_tables;
    for (const std::string& wording : *wordings) {
      for (const auto& pair : names) {
        const std::string& title = titles[random() % titles.size()];
        const std::string sheet = (is_table ? "" : "\n") + moves;
        const std::string right = title + filled(wording, pair, black_discs) + sheet;
        const std::string wrong = title + filled(wording, pair, static_cast<int>(24 + random() % 8)) + sheet;
        CAPTURE(right, wrong);
        CHECK_FALSE(passes(wrong));
        if (is_known) CHECK(passes(right));
      }
    }
  }
}

TEST_CASE("forfeits and byes are records, also when they are written", "[typed]") {
  const std::string text = "Cedar 64-0 Elm (forfeit)\n\nHazel bye\n\nAsh 0-64 Birch\n" + wipeout;
  const std::string rows = "Cedar|Elm|64-0 forfeit|ok|0\nHazel||? bye|ok|0\nAsh|Birch|0-64|mismatch|9\n";
  CHECK(reading_of(text) == rows);
  for (const std::string format : {"grid", "csv"})
    CHECK(reading_of(Scratch().run("flipbook convert --to " + format, text).out) == rows);
}

TEST_CASE("a goodbye is no bye, and a second bye on a line is reported", "[typed]") {
  for (const std::string farewell : {"bye", "Ash: thanks, bye", "ok bye", "gg bye"})
    CHECK(reading_of("Ash 64-0 Birch\n" + wipeout + "\n\n" + farewell + '\n') == "Ash|Birch|64-0|ok|9\n");
  CHECK(passes("Cedar bye\nOak bye\n"));
  CHECK_FALSE(passes("Cedar bye; Oak bye\n"));
  CHECK_FALSE(passes("Bye: Cedar, Oak\n"));
}

TEST_CASE("a score that no board bears out must agree with the winner", "[typed]") {
  CHECK(passes("Ash 0-64 Birch\nAsh forfeited\n"));
  CHECK_FALSE(passes("Ash 64-0 Birch\nAsh forfeited\n"));
  CHECK_FALSE(passes("Ash 64-0 Birch\nAsh resigned\nf5d6\n"));
  CHECK(passes("Black,White,Result,Winner\nAsh,Birch,30-34,Birch\n"));
  CHECK_FALSE(passes("Black,White,Result,Winner\nAsh,Birch,34-30,Birch\n"));
}

TEST_CASE("a colour that faces a name is a surname", "[typed]") {
  CHECK(reading_of("Ash 64-0 Weiß\n" + wipeout) == "Ash|Weiß|64-0|ok|9\n");
  CHECK(reading_of("White 64-0 Ash\n" + wipeout) == "White|Ash|64-0|ok|9\n");
  CHECK(reading_of("Black 64-0 White\n" + wipeout) == "||64-0|ok|9\n");
  CHECK(reading_of("White 0-64 Black\n" + wipeout) == "||64-0|ok|9\n");
}

TEST_CASE("two different move lists in one object are reported", "[json]") {
  CHECK(passes(fmt::format(R"({{"moves":"{0}","transcript":"{0}"}})", wipeout)));
  CHECK_FALSE(passes(fmt::format(R"({{"moves":"{}","moves":"f5d6"}})", wipeout)));
}

TEST_CASE("a remark is no ending, and a level game may have a winner", "[typed]") {
  CHECK(reading_of("Ash 0-64 Birch\nAsh nearly lost on time\n" + wipeout) == "Ash|Birch|0-64|mismatch|9\n");
  CHECK(reading_of("青木 ○ 32-32 × 白川\n" + wipeout) == "青木|白川|black tiebreak|mismatch|9\n");
}

TEST_CASE("a margin after a pairing keeps its colour, and another round's ending stays there", "[typed]") {
  CHECK(reading_of("Ash vs Birch W+64\n" + wipeout) == "Ash|Birch|-64|mismatch|9\n");
  CHECK(has(reading_of("Ash vs Birch\nIn round 1 Ash lost on time\n" + wipeout), "Ash|Birch||ok|9"));
}

TEST_CASE("a name in flipbook's own layout is its whole line", "[typed]") {
  CHECK(reading_of("Event: ?\nBlack: Hal 9000\nWhite: John Draw\nResult: 64-0\n" + wipeout) ==
        "Hal 9000|John Draw|64-0|ok|9\n");
  CHECK(reading_of("Event: ?\nBlack: Ash 1850\nWhite: Elm 1720\nResult: 64-0\n" + wipeout) == "Ash|Elm|64-0|ok|9\n");
}

TEST_CASE("a board on a line of its own keeps the caption above it", "[typed]") {
  const std::string board = std::string(27, '-') + "OX------XO" + std::string(27, '-') + " X\n";
  CHECK(reading_of("Ash vs Birch 0-64\n" + board + wipeout) == "Ash|Birch|0-64|mismatch|9\n");
}

TEST_CASE("a game without moves does not take the moves of the next", "[typed]") {
  const std::string empty = Board().text() + "; \n";
  const std::string game = sample_game(1) + '\n';
  const std::string row = reading_of(game);
  const std::string no_moves = "|||unfinished|0\n";
  CHECK(reading_of(empty + game + game) == no_moves + row + row);
  CHECK(reading_of(game + empty + game) == row + no_moves + row);
  const std::string late = std::string(8, '-') + std::string(24, 'O') + std::string(32, 'X') + " X; \n";
  CHECK(reading_of(game + late + game) == row + no_moves + row);
}

TEST_CASE("a forfeit below a game that has its own names is another record", "[typed]") {
  CHECK(reading_of("Ash 64-0 Birch " + wipeout + "\nCedar 64-0 Elm (forfeit)\n") ==
        "Ash|Birch|64-0|ok|9\nCedar|Elm|64-0 forfeit|ok|0\n");
}

TEST_CASE("a result that touches only the next game is that game's, unless the file ends with one", "[typed]") {
  const std::string games = "Ash v Elm\ne6f4\n\nWhite wins\nOak v Yew\ne6f4e3\n";
  CHECK(reading_of(games) == "Ash|Elm||unfinished|2\nOak|Yew|white|unfinished|3\n");
  CHECK(reading_of("e6f4\n\nWhite wins\ne6f4e3\n") == "|||unfinished|2\n||white|unfinished|3\n");
  CHECK(reading_of(games + "\nBlack wins\n") == "Ash|Elm|white|unfinished|2\nOak|Yew|black|unfinished|3\n");
}

TEST_CASE("moves are found in links, chat and broken lines", "[typed]") {
  for (const std::string& text :
       {"https://example.org/view?kifu=" + wipeout + "&x=1", "```" + wipeout + "```", "• " + wipeout,
        wipeout + "\nReplay: https://example.org/?" + wipeout, "> e6f4e3f6g\n> 5d6e7f5c5" + std::string()}) {
    INFO(text);
    CHECK(reading_of(text) == "|||ok|9\n");
  }
  CHECK(reading_of("1. Black F5\n2. White D6\n3. White C3\n") == "|||illegal|2\n");
  CHECK(reading_of(std::string(27, '-') + "OX------XO" + std::string(26, '-') + " X f5d6") == "|||malformed|2\n");
}

TEST_CASE("a table without moves is a list of results", "[typed][csv]") {
  CHECK(reading_of("Round,Black,White,Result\n1,Ash,Birch,Oct-54\n1,Elm,Yew,\n") ==
        "Ash|Birch|10-54|listed|0\nElm|Yew||listed|0\n");
  CHECK(reading_of("Winner,Loser,Score\nAsh,Birch,40-24\n") == "Ash|Birch|40-24|listed|0\n");
}

}  // namespace typed_test
