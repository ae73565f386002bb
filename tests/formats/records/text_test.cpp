#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace {

std::string numbered_lines(const std::string& moves, std::string_view line_end = "\n") {
  std::string text;
  for (std::size_t at = 0; at < moves.size(); at += 4)
    text += fmt::format("{}. {}{}", at / 4 + 1, separated(moves.substr(at, 4), " "), line_end);
  return text;
}

std::string wrapped_lines(const std::string& moves, std::size_t width) {
  std::string text;
  for (std::size_t at = 0; at < moves.size(); at += width) text += moves.substr(at, width) + '\n';
  return text;
}

}  // namespace

TEST_CASE("every spelling of a move list is the same game", "[text]") {
  std::vector<std::string> spellings{wipeout,
                                     "E6F4E3F6G5D6E7F5C5",
                                     "E6f4E3f6G5d6E7f5C5",
                                     wipeout + "PAPA",
                                     wipeout + " pass ps",
                                     wipeout + " -- --",
                                     "1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5",
                                     "1.e6 2.f4 3.e3 4.f6 5.g5 6.d6 7.e7 8.f5 9.c5",
                                     "Ｅ６Ｆ４Ｅ３Ｆ６Ｇ５Ｄ６Ｅ７Ｆ５Ｃ５",
                                     "  \"" + wipeout + "\"  ",
                                     "Club night\r\n\r\n" + wipeout + "\r\n",
                                     "\xef\xbb\xbf" + wipeout,
                                     "# a remark with f5 d6 c3\n" + wipeout,
                                     numbered_lines(wipeout),
                                     numbered_lines(wipeout, "\r"),
                                     numbered_lines(wipeout, "\n\n"),
                                     "+e6-f4+e3-f6+g5-d6+e7-f5+c5",
                                     std::string(27, '-') + "OX------XO" + std::string(27, '-') + " X; " + wipeout};
  for (const char* separator : {" ", ",", ", ", "-", "\t", ";", " - ", "\u00a0", "\n"})
    spellings.push_back(separated(wipeout, separator));
  for (const std::string& text : spellings) {
    INFO(text);
    CHECK(reading_of(text) == "|||ok|9\n");
  }
}

TEST_CASE("names and a result are read before, after, above and below the moves", "[text]") {
  for (const char* layout :
       {"Ash 64-0 Birch {}", "Ash 64 – 0 Birch: {}", "{} Ash 64-0 Birch", "Ash v Birch {} 64-0",
        "Ash - Birch (64-0) {}", "Ash 64 Birch 0 {}", "3. Ash 64-0 Birch {}", "Ash 64-0 Birch\n{}\n",
        "{}\nAsh 64-0 Birch\n", "Black: Ash\nWhite: Birch\n{}\nResult: 64-0\n", "Ash,Birch,64-0,{}"}) {
    INFO(layout);
    const std::string game = fmt::format(fmt::runtime(layout), wipeout);
    CHECK(reading_of(game) == "Ash|Birch|64-0|ok|9\n");
    CHECK(reading_of(fmt::format("{0}\n{0}\n{0}\n{0}", game)) == fmt::format("{0}{0}{0}{0}", "Ash|Birch|64-0|ok|9\n"));
  }
  CHECK(reading_of("R2D2 64-0 C3 " + wipeout) == "R2D2|C3|64-0|ok|9\n");
  CHECK(reading_of("+e6-f4+e3-f6+g5-d6+e7-f5+c5: +64 10") == "||+64|ok|9\n");
  CHECK(reading_of("Group A1, 12-14 May 2026 at 19:30\n" + wipeout) == "|||ok|9\n");
  CHECK(reading_of(wipeout + "\n\nCedar 30-34 Elm\n\n" + wipeout + "\n\nAsh 1-63 Yew\n") != "|||ok|9\n|||ok|9\n");
}

TEST_CASE("games over many lines stay whole and apart", "[text]") {
  const std::string expected = reading_of(sample_game(1)) + reading_of(sample_game(2));
  CHECK(reading_of(wrapped_lines(sample_game(1), 40) + wrapped_lines(sample_game(2), 40)) == expected);
  CHECK(reading_of(wrapped_lines(sample_game(1), 72) + '\n' + sample_game(2)) == expected);
  CHECK(reading_of(numbered_lines(sample_game(1)) + numbered_lines(sample_game(2))) == expected);
}

TEST_CASE("a typing error in a first move never glues two games together", "[text]") {
  for (const char* typo : {"g5", "h8", "f9", "5f", "ff5", "z1", "f"}) {
    INFO(typo);
    const std::string second = typo + sample_game(2).substr(2);
    for (const std::string& text :
         {sample_game(1) + '\n' + second, wrapped_lines(sample_game(1), 40) + second, "f5d6c3d3\n" + second}) {
      const std::vector<std::string> games = split(reading_of(text));
      REQUIRE(games.size() == 2);
      CHECK_FALSE(has(games[0], "illegal"));
      CHECK((has(games[1], "illegal") || has(games[1], "malformed")));
    }
  }
}

TEST_CASE("a word among the moves makes the game malformed, and the next is still read", "[text]") {
  CHECK(reading_of("e6f4e3xxg5d6\n" + wipeout) == "|||malformed|3\n|||ok|9\n");
  CHECK(reading_of("e6 f4 e3 oops g5 d6\n" + wipeout) == "|||malformed|3\n|||ok|9\n");
  CHECK(reading_of("e6 f4 ?? f6\n") == "|||malformed|2\n");
}

TEST_CASE("captions are read in the other ways that people write them", "[text]") {
  for (const char* caption :
       {"Birch (White) 0-64 Ash (Black)", "● Ash 64-0 ○ Birch", "Table 1: Ash 64-0 Birch", "2026-12-05 Ash 64-0 Birch",
        "Ash\tBirch\t64-0", "Black: Ash (64)\nWhite: Birch (0)\n",
        "B: Ash\nW: Birch\nBlack score: 64\nWhite score: 0\n", "Rounds 1-5\nAsh v Birch\n64-0\n"}) {
    INFO(caption);
    CHECK(reading_of(caption + (' ' + wipeout)) == "Ash|Birch|64-0|ok|9\n");
  }
  CHECK(reading_of("White, Ash 64-0 Green, Elm " + wipeout) == "White, Ash|Green, Elm|64-0|ok|9\n");
  CHECK(reading_of("Ash v Elm f5 d6?? c3 White resigns") == "Ash|Elm|black resigned|ok|3\n");
  CHECK(reading_of(fmt::format("{0}\nAsh v Elm\n\n{0}\nYew v Oak\n\n{0}\n", wipeout)) ==
        "Ash|Elm||ok|9\nYew|Oak||ok|9\n|||ok|9\n");
}

TEST_CASE("a heading speaks for the games below it", "[text]") {
  const std::string games = fmt::format("Event: Cup\nRound 1\n{0}\n{0}\nRound 2\n{0}\nEvent: Open\n{0}\n", wipeout);
  CHECK(Scratch().out("flipbook score --no-header --format csv --columns event,round", games) ==
        "Cup,1\nCup,1\nCup,2\nOpen,\n");
}

TEST_CASE("a caption or a game that is not read gets a finding", "[text]") {
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook check", "Ash 64-O2 Birch\n" + wipeout).out, "[bad-value]"));
  CHECK(has(scratch.run("flipbook check", "Oak v Yew\nAsh v Elm\n" + wipeout).out,
            "no moves came for the pairing of 'Oak' and 'Yew'"));
  CHECK(has(scratch.run("cat samples/server.ggf samples/games.txt | flipbook check").out, "games in another format"));
  CHECK(has(scratch.run("cat samples/games.txt samples/sheets/round3.txt | flipbook check").out, "8 games"));
}

TEST_CASE("what stands around a name is no part of it", "[text]") {
  for (const char* caption :
       {"#1 Ash v Birch 64-0", "Game #2 Ash v Birch 64-0", "5/12/2026 Ash v Birch 64-0",
        "2026-12-05 10:30 Ash 64-0 Birch", "R1 B1 Ash v Birch 64-0", "黒：Ash　白：Birch　64－0\n",
        "Black: Ash  Time left: 12:30\nWhite: Birch  Time left: 3:15\n64-0\n", "Board 1\nBirch (W) 0\nAsh (B) 64\n",
        "Black player: Ash\nWhite player: Birch\nFinal score: 64 to 0\n", "Ash / Birch 64/0\n", "Ash 64 0 Birch\n",
        "Black,Ash,,White,Birch\nScore,64,,Score,0\n", "Black: Ash\nScore: 64\nWhite: Birch\nScore: 0\n",
        "Ash v Birch 1-0 (64-0)\n", "Ash v Birch\nResult: 1-0\nScore: 64-0\n",
        "Ash v Birch\nScore: 64-0\nResult: 1-0\n"}) {
    INFO(caption);
    CHECK(reading_of(caption + (' ' + wipeout)) == "Ash|Birch|64-0|ok|9\n");
  }
  CHECK(reading_of("Ash v Kim Won\n" + wipeout) == "Ash|Kim Won||ok|9\n");
  CHECK(reading_of("e6 f4!? e3?! f6! g5? d6 e7 f5 c5") == "|||ok|9\n");
}

TEST_CASE("a result in words is read, by a colour or by a name", "[text]") {
  const std::vector<std::pair<std::string, std::string>> results{
      {"Birch wins 39-25", "25-39|unfinished"},   {"Ash won (39-25)", "39-25|unfinished"},
      {"Birch lost 25-39", "39-25|unfinished"},   {"Winner: Bob Birch\nScore: 39-25", "25-39|unfinished"},
      {"White wins by 14", "-14|unfinished"},     {"Bob Birch beat Ann Ash 39-25", "25-39|unfinished"},
      {"Birch resigned", "black resigned|ok"},    {"Result: Ash won by resignation", "black resigned|ok"},
      {"(W resigns)", "black resigned|ok"},       {"Black wins on time", "black timeout|ok"},
      {"Ash lost on time", "white timeout|ok"},   {"draw agreed", "draw agreed|ok"},
      {"3-1, Black resigns", "white resigned|ok"}};
  for (const auto& [words, result] : results) {
    INFO(words);
    CHECK(reading_of("Ann Ash v Bob Birch\nf5d6c3\n" + words) == "Ann Ash|Bob Birch|" + result + "|3\n");
  }
  const Scratch scratch;
  CHECK(has(scratch.out("flipbook check", "Elm beat Ash 64-0\n" + wipeout), "but not with which colour"));
  CHECK(has(scratch.out("flipbook check", "Ash v Elm\nResult: abc\n" + wipeout),
            "is no score, and names neither player"));
  CHECK(has(scratch.out("flipbook check", "Ash v Elm\nAsh wins 0-64\nf5d6"), "the winner is given as black, but"));
}

TEST_CASE("a forfeit's result does not pass to the next game", "[text]") {
  CHECK(reading_of("Cedar v Elm 0-64 (forfeit)\nFir v Hazel " + wipeout) ==
        "Cedar|Elm|0-64 forfeit|ok|0\nFir|Hazel||ok|9\n");
  CHECK(reading_of("Cedar v Elm\nCedar resigned\nFir v Hazel f5d6c3") == "Fir|Hazel||unfinished|3\n");
}

TEST_CASE("a stage is a round, and a round is one however its number is written", "[text]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook score --no-header --columns round", "Round 3\nf5d6\n4th round\nf5d6\nFinal\nf5d6\n") ==
        "3\n4\nFinal\n");
  CHECK(has(scratch.run("flipbook check --tournament", "Round 6\nAsh v Elm f5d6\nRound 06\nAsh v Yew f5f6\n").out,
            "[twice-in-round]"));
  CHECK(has(scratch.out("flipbook check --tournament", "Final\nAsh v Elm f5d6\nElm v Ash f5f6\n"), "0 errors"));
}

TEST_CASE("moves that are numbered down two columns are read in the order of their numbers", "[text]") {
  CHECK(reading_of("1. e6 f4   4. e7 f5\n2. e3 f6   5. c5\n3. g5 d6\n") == "|||ok|9\n");
}

TEST_CASE("a program's log is no record", "[text]") {
  std::string log;
  for (int depth = 1; depth <= 40; ++depth)
    log += fmt::format("depth {} nodes 1234567 time 0.0123 best h8 g2 b7\n", depth);
  const Ran ran = Scratch().run("flipbook check", log);
  CHECK(ran.code == 2);
  CHECK(has(ran.err, "no game record"));
}

TEST_CASE("numbers and rounds in titles and remarks are no results and no rounds", "[text]") {
  for (const char* remark :
       {"Diagram 12-1", "Winter League 23-24", "Match score 2-1", "Zebra says 33-31 was possible"}) {
    INFO(remark);
    CHECK(reading_of(fmt::format("{}\nAsh v Elm\n{}", remark, wipeout)) == "Ash|Elm||ok|9\n");
    CHECK(reading_of(fmt::format("Ash v Elm\n{}\n{}", wipeout, remark)) == "Ash|Elm||ok|9\n");
  }
  CHECK(reading_of("Ash 64-0 Elm\n" + wipeout + "\nPerfect play gives 36-28") == "Ash|Elm|64-0|ok|9\n");
  CHECK(reading_of("Ash v Elm\n" + wipeout + "\nThe game ended 36-28") == "Ash|Elm|36-28|mismatch|9\n");
  CHECK(reading_of("Ash (3-1) v Elm (2-2) 64-0\n" + wipeout).ends_with("|64-0|ok|9\n"));
  CHECK(reading_of("Ash v Elm, draw agreed\nf5d6") == "Ash|Elm|draw agreed|ok|2\n");
  CHECK(reading_of("Ash v Elm\nElm lost 0-64 to Ash\n" + wipeout) == "Ash|Elm|64-0|ok|9\n");
  CHECK(reading_of("Elm won 64-0 against Ash\n" + wipeout) == "|||ok|9\n");
  CHECK(Scratch().out("flipbook score --no-header --format csv --columns round,white",
                      "Ash v Elm, round 3\nf5d6\nAsh v Yew\nPostponed to round 5\nf5d6\nAsh v Oak (round 4)\nf5d6\n") ==
        "3,Elm\n3,Yew\n4,Oak\n");
}
