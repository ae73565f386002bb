#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("a finding names the file, the place, the game, the move and the cause", "[check]") {
  const Scratch scratch;
  scratch.write("round3.txt", wipeout + "\nZoé v Birch f5d6c3h8c4\n");
  const Ran ran = scratch.run("flipbook check round3.txt");
  CHECK(ran.code == 1);
  CHECK(ran.out ==
        "round3.txt:2:19: error: game 2 (Zoé v Birch), move 4: White's h8 flips nothing [no-flip]\n2 games: 1 ok, 1 "
        "illegal; 12 moves, 0 passes; 1 error, 0 warnings\n");
  CHECK(
      scratch.run("flipbook check round3.txt --format jsonl").out ==
      R"({"source":"round3.txt","game":2,"line":2,"column":19,"severity":"error","code":"no-flip","move":4,"square":"h8","message":"White's h8 flips nothing"})"
      "\n");
  CHECK(split(scratch.run("flipbook check -q round3.txt").out).size() == 1);
}

TEST_CASE("a finding points at the faulty move in every format", "[check]") {
  const Scratch scratch;
  for (const std::string format : {"text", "ggf", "sgf", "pgn", "xml", "jsonl", "csv"}) {
    INFO(format);
    scratch.run("flipbook convert -m f5d6 -m f5d6c3h8c4 --keep-invalid -o game --to " + format);
    const auto place = split(
        scratch.run("flipbook check game --status illegal --format csv --no-header --columns line,column").out, ',');
    const std::string marked =
        split(scratch.read("game")).at(std::stoul(place.at(0)) - 1).substr(std::stoul(place.at(1)) - 1, 2);
    CHECK((marked == "h8" || marked == "H8"));
  }
}

TEST_CASE("on a terminal a finding shows the line, the board, the legal moves and a correction", "[check]") {
  const Scratch scratch;
  const std::string plain = scratch.run("flipbook check --explain samples/faulty.txt").out;
  for (const char* part : {"    2 | ...", "^~\n", "a  b  c  d", "legal moves for White: h1 g8",
                           "likeliest correction: move 24 is b6, not b7"})
    CHECK(has(plain, part));
  CHECK(has(scratch.run_on_terminal("flipbook check samples/faulty.txt").out, "\x1b[31merror"));
  CHECK(scratch.run_on_terminal("NO_COLOR=1 flipbook check samples/faulty.txt").out == plain);
}

TEST_CASE("on a terminal a warning is shown ten times and then counted", "[check]") {
  const Scratch scratch;
  scratch.run("yes f5d6 | head -n 25 >short.txt");
  const std::vector<std::string> lines = split(scratch.run_on_terminal("flipbook check --color never short.txt").out);
  REQUIRE(lines.size() == 12);
  CHECK(has(lines[10], "15 more"));
  CHECK(split(scratch.out("flipbook check short.txt")).size() == 26);
}

TEST_CASE("exit codes tell faulty games from a job that could not be done", "[check]") {
  const Scratch scratch;
  scratch.write("empty.txt", "");
  scratch.write("letter.txt", "Dear director,\nno games here.\n");
  const std::vector<std::pair<std::string, int>> codes{
      {"samples/games.txt", 0}, {"-m f5d6", 0},
      {"-m f5d6 --strict", 1},  {"-m f5a1", 1},
      {"-m nonsense", 1},       {"missing.txt", 2},
      {"empty.txt", 2},         {"letter.txt", 2},
      {"--no-such-flag", 2},    {"samples/games.txt --game 99", 2},
      {"</dev/null", 0},        {"samples/games.txt --scoring both", 2}};
  for (const auto& [arguments, code] : codes) {
    INFO(arguments);
    CHECK(scratch.run("flipbook check " + arguments).code == code);
  }
  const Ran ran = scratch.run("flipbook check missing.txt empty.txt letter.txt samples/games.txt");
  CHECK(has(ran.out, "6 games: 6 ok"));
  for (const char* cause :
       {"missing.txt: cannot open: No such file", "empty.txt: the file is empty", "letter.txt: this is no game record"})
    CHECK(has(ran.err, cause));
}

TEST_CASE("a tournament's games are compared with each other", "[check][tournament]") {
  const Scratch scratch;
  const auto findings = [&](const std::vector<std::string>& games) {
    return scratch
        .run(
            "flipbook check --tournament --format csv --no-header --columns game,code,move | { grep -v -e unfinished "
            "-e missing-game -e flip -e occupied || true; }",
            fmt::format("round,black,white,moves\n{}\n", fmt::join(games, "\n")))
        .out;
  };
  const std::string game = sample_game(1);
  std::string turned = game;
  for (char& c : turned) c = static_cast<char>(c >= 'a' ? 'a' + 'h' - c : '1' + '8' - c);
  CHECK(findings({"1,Ash,Birch," + game, "1,Cedar,Elm," + sample_game(2), "2,Birch,Ash," + sample_game(3)}).empty());
  CHECK(findings({"1,Ash,Birch," + game, "1,Ash,Birch," + turned}) == "2,duplicate-game,\n");
  CHECK(findings({"1,Ash,Birch," + game, "1,Ash,Birch," + turned.substr(0, 60) + turned.substr(62)}) ==
        "2,sheets-differ,31\n");
  CHECK(findings({"1,Ash,Birch," + game, "1,Cedar,Ash," + sample_game(2)}) == "2,twice-in-round,\n");
  CHECK(findings({"1,Zoé Ash,Birch," + game, "2,Cedar,ASH Zoe," + sample_game(2), "3,Elm,Birchh," + sample_game(3)}) ==
        "2,name-spelling,\n3,name-spelling,\n");
  CHECK(findings({"1,Ash 1,Ash 2," + game, "2,Larch,March," + sample_game(2)}).empty());
}

TEST_CASE("a list's own faults are found, each at its line", "[tournament]") {
  for (const auto& [line, code] : {std::pair{"1 (20)>(44) 2 B", "sign-contradicts"},
                                   {"1 (44)>(30) 2 B", "too-many-discs"},
                                   {"1 (44)>(20", "syntax"}}) {
    const Ran ran = Scratch().run("flipbook check", elo_list_with(line + std::string("\n1 (33)>(31) 2 W")));
    INFO(ran.out);
    CHECK((has(ran.out, code) && has(ran.out, ":4:")));
  }
}

TEST_CASE("PAPP's lines and a spreadsheet are results lists too", "[tournament]") {
  CHECK(reading_of("1  ASH Anna (900001) -- BIRCH Bo (900002) 39/25\n") == "ASH Anna|BIRCH Bo|39-25|listed|0\n");
  const Scratch scratch;
  scratch.write("list.csv", "Round,Black,White,Result\n1,Anna Ash,Bea Birch,60-4\n");
  CHECK(has(scratch.run("flipbook check --results list.csv", "Ash Anna v B. Birch " + wipeout).out, "result-differs"));
}

TEST_CASE("without a list, a missing game or round is noticed", "[tournament]") {
  for (const std::string games : {"--game 1-5,7-15", "--round 1,3"})
    CHECK(has(
        Scratch().run("flipbook select samples/club.pgn --year 2025 " + games + " | flipbook check --tournament").out,
        "missing-game"));
}

TEST_CASE("the federation's results files are all read", "[shared]") {
  NEEDS_SHARED_DATA();
  const Ran ran = Scratch().run("flipbook check -q $shared/data/elo/1977-2020.tar.xz");
  CHECK(has(ran.out, "349374 listed"));
  CHECK_FALSE(has(ran.out, "malformed"));
}

TEST_CASE("each game of a long match finds a line with its score, and those left over are counted", "[tournament]") {
  const Scratch scratch;
  std::string list = "black,white,result\n";
  std::string games;
  for (int game = 0; game < 3000; ++game) {
    const std::string score = std::to_string(33 + game % 7) + '-' + std::to_string(31 - game % 7);
    games += R"({"black":"Ash","white":"Birch","ending":"agreed","moves":"f5d6","result":")" + score + "\"}\n";
    if (game != 1500) list += "Ash,Birch," + score + '\n';
  }
  scratch.write("list.csv", list);
  scratch.write("games.jsonl", games);
  const std::string found = scratch.run("flipbook check games.jsonl --results list.csv 2>&1 | grep 'the list'").out;
  REQUIRE(split(found).size() == 1);
  CHECK(found.starts_with("games.jsonl:2999:"));
  CHECK(has(found, "games.jsonl:1, games.jsonl:2, games.jsonl:3 and 2996 more"));
}
