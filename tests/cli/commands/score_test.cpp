#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("score prints the contract's columns in each style", "[score]") {
  const Scratch scratch;
  const std::string game = "Ash 13-0 =Birch, Jr " + wipeout;
  CHECK(scratch.out("flipbook score", game) ==
        "source\tgame\tevent\tdate\tblack\twhite\tstatus\tmoves\tpasses\tblack_discs\twhite_discs\tempties\tblack_"
        "score\twhite_score\twinner\n"
        "<stdin>\t1\t\t\tAsh\t=Birch, Jr\tok\t9\t0\t13\t0\t51\t64\t0\tblack\n");
  CHECK(scratch.out("flipbook score --format csv --columns white,recorded", game) ==
        "white,recorded\n\"'=Birch, Jr\",13-0\n");
  CHECK(scratch.out("flipbook score --format jsonl --columns moves,event,winner,transcript -m 'F5 D6'") ==
        R"({"moves":2,"event":null,"winner":null,"transcript":"f5d6"})"
        "\n");
  CHECK(scratch.run_on_terminal("NO_COLOR=1 flipbook score --columns opening,moves -m f5d6c3d3c4").out ==
        "opening  moves\nTiger        5\n");
}

TEST_CASE("the usual row is the same as one asked for column by column", "[score]") {
  const Scratch scratch;
  scratch.run("flipbook convert samples/club.pgn --to wthor -o archive");
  const std::string columns = scratch.out("flipbook score -m f5 | sed -n '1s/\\t/,/gp' | tr -d '\\n'");
  CHECK(scratch.out("flipbook score archive samples/games.txt") ==
        scratch.out("flipbook score archive samples/games.txt --columns " + columns));
}

TEST_CASE("a game that did not reach its end is scored by its record", "[score]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook score samples/server.ggf --game 3 --no-header --columns "
                    "status,black_discs,black_score,winner,ending") == "ok\t15\t0\twhite\tresigned\n");
  CHECK(
      scratch.run("flipbook score -m 'Ash 20-44 Elm f5d6a1' --no-header --columns status,moves,black_discs,black_score")
          .out == "illegal\t2\t3\t20\n");
}

TEST_CASE("control characters in a name never reach a terminal raw", "[score]") {
  const Scratch scratch;
  scratch.write("a\x1b[2J.jsonl", R"({"black":"\u001b]0;x\u0007\u009b\t","event":"\u202e","moves":"f5a1"})");
  for (const std::string command :
       {"score", "check", "repair", "stats --by player", "select", "show", "convert --to pgn",
        "convert --keep-invalid --to ggf", "score --format csv", "score --format jsonl"}) {
    INFO(command);
    const std::string shown = scratch.run_on_terminal("flipbook " + command + " --color never a*").out;
    CHECK(has(shown, "\\x1b"));
    for (const char* raw : {"\x1b", "\a", "\xc2\x9b", "\xe2\x80\xae"}) CHECK_FALSE(has(shown, raw));
  }
}

TEST_CASE("a table fits a narrow terminal, and says what it has no room for", "[score]") {
  const Scratch scratch;
  const std::vector<std::string> lines =
      split(scratch.run_on_terminal("stty cols 80; NO_COLOR=1 flipbook score samples/club.pgn --game 2").out);
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].size() <= 81);
  CHECK(has(lines[0], "black_score  white_score"));
  CHECK(has(lines[2], "no room for source, "));
  CHECK(has(scratch.run_on_terminal("stty cols 80; flipbook score samples/club.pgn --format table").out,
            "white_discs  empties"));
}

TEST_CASE("score says where a game is, why it is faulty, and its ratings", "[score]") {
  const Scratch scratch;
  CHECK(scratch
            .run("flipbook score --no-header --columns index,line,status,fault,fault_move",
                 "f5d6c3c3\n\nf5d6\nf5a1\n" + wipeout + '\n')
            .out ==
        "0\t1\tillegal\toccupied\t4\n1\t3\tunfinished\tunfinished\t\n2\t4\tillegal\tno-flip\t2\n3\t5\tok\t\t\n");
  CHECK(scratch.out("flipbook score --format jsonl --columns black_rating,white_rating",
                    "(;GM[Othello]RB[1812.5]RW[3 dan]B[f5];)\n(;GM[Othello]RW[900]B[f5];)") ==
        "{\"black_rating\":1812.5,\"white_rating\":\"3 dan\"}\n{\"black_rating\":null,\"white_rating\":900}\n");
}
