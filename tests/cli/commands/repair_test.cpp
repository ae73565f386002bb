#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("repair lists ranked suggestions in plain words", "[repair]") {
  const Scratch scratch;
  const Ran ran = scratch.run(
      "flipbook repair samples/faulty.txt --game 2 --format jsonl --max 2 --columns game,rank,edits,black_discs");
  CHECK(ran.code == 1);
  REQUIRE(split(ran.out).size() == 2);
  CHECK(has(ran.out, R"({"game":2,"rank":1,"edits":["move 24 is b6, not b7"],)"));
  CHECK(has(scratch.run("flipbook repair samples/faulty.txt --game 2 --budget 10").out, "ran out of steps"));
  CHECK(scratch.out("flipbook repair samples/games.txt") ==
        "6 games: 0 in need of repair, 0 with a clear correction\n");
}

TEST_CASE("the option --apply writes every game, and notes each correction", "[repair]") {
  const Scratch scratch;
  for (const std::string file : {"mended.txt", "mended.grid", "mended.ggf"}) {
    scratch.out("flipbook repair samples/tournament --apply -o " + file);
    CHECK(has(scratch.out("flipbook check --strict " + file), "7 games: 7 ok"));
    CHECK(has(scratch.read(file), "Corrected: the 38 on c2 should read 33."));
    CHECK(has(scratch.read(file), "Cedar"));
  }
}

TEST_CASE("the option --apply changes nothing where no suggestion is clearly the best", "[repair]") {
  const Scratch scratch;
  const std::string doubtful = sample_game(1).substr(0, 104) + "????????????????";
  const Ran ran = scratch.run("flipbook repair --apply -o out.jsonl", doubtful);
  CHECK(ran.code == 1);
  CHECK(has(ran.out, "nothing is changed"));
  CHECK(has(scratch.read("out.jsonl"), doubtful));
}

TEST_CASE("a needless pass is repaired by leaving it out", "[repair]") {
  CHECK(Scratch().out("flipbook repair --apply --to jsonl | flipbook convert",
                      "e6 f4 pass " + separated(wipeout.substr(4), " ")) == wipeout + '\n');
}

TEST_CASE("score sheets that are repaired in place stay score sheets", "[repair]") {
  const Scratch scratch;
  scratch.out("cp samples/sheets/round2.txt a.txt && flipbook repair a.txt --apply -o a.txt");
  CHECK(has(scratch.out("flipbook check --from grid a.txt"), "3 games: 3 ok"));
}

TEST_CASE("a faulty sheet can still be repaired after select", "[repair]") {
  CHECK(has(Scratch().run("flipbook select samples/tournament 2>/dev/null | flipbook repair").out,
            "7 games: 3 in need of repair, 3 with a clear"));
}

TEST_CASE("the list settles why a recorded winner is not the board's", "[tournament][repair]") {
  const Scratch scratch;
  const auto mended = [&](const std::string& line) {
    scratch.write("list.ELO", elo_list_with(line));
    return scratch
        .run("flipbook repair --apply --results list.ELO | flipbook score --no-header --columns black,winner,status",
             "Ash 0-64 Birch\n" + wipeout)
        .out;
  };
  CHECK(mended("1 (64)>(0) 2 B") == "Ash\tblack\tok\n");
  CHECK(mended("2 (64)>(0) 1 B") == "Birch\tblack\tok\n");
  CHECK(mended("1 (31)<(33) 2 B") == "Ash\twhite\tok\n");
  CHECK(has(mended("1 < 2"), "mismatch"));
}

TEST_CASE("the option --apply never changes the moves of a legal, finished game", "[repair]") {
  const Scratch scratch;
  const std::string moves = "flipbook score -q --no-header --columns transcript";
  for (const std::string result : {"36-28", "40-24", "44-20"}) {
    scratch.run("flipbook edit samples/club.pgn --game 1-8 --set result=" + result + " | head -n 8 >a.jsonl");
    scratch.run(
        "flipbook score a.jsonl --columns round,black,white,recorded --format csv | sed 1s/recorded/result/ >list.csv");
    for (const std::string list : {"", " --results list.csv"})
      CHECK(scratch.run("flipbook repair a.jsonl --budget 300000 --apply" + list + " | " + moves).out ==
            scratch.run(moves + " a.jsonl").out);
  }
}
