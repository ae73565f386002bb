// The kinds of file that sites, scripts and people publish.

#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace {

/// Black has no move after these, and White goes on with c5.
const std::string before_pass = "f5f6d3g5h5h4f7h6";

}  // namespace

TEST_CASE("lines that are each a game from the start stay apart", "[text]") {
  CHECK(split(reading_of("f5d6c3d3\ne6f4e3f6\nc4c5b6b3\nd3e3f2e2\nf5f6e6f4\n")).size() == 5);
  CHECK(split(reading_of("f5\ne6\nd3\nc4\nf5d6\n")).size() == 5);
  CHECK(reading_of("f5 f4 e3 f6\nc4 c3 d3 c5\ne6 d6 b4 a3\n") == "|||unfinished|12\n");
}

TEST_CASE("a bye as flipbook writes it is a record wherever it stands", "[text]") {
  const std::string bye = "Black: Hazel\nWhite: ?\nResult: ? (bye)\n\n";
  const std::string rows = "|||ok|9\nHazel||? bye|ok|0\n";
  CHECK(reading_of(wipeout + '\n' + bye + wipeout + '\n' + bye) == rows + rows);
  CHECK(Scratch().run("flipbook check --strict", wipeout + '\n' + bye).code == 0);
}

TEST_CASE("a file has one numbering, which --from can name", "[numbers]") {
  const std::string games = R"({"moves":[34,40]})"
                            "\n"
                            R"({"moves":[37,43]})"
                            "\n";
  const Scratch scratch;
  const std::string statuses = "flipbook score --no-header --columns status ";
  CHECK(scratch.run(statuses, games).out == "unfinished\nillegal\n");
  CHECK(scratch.run(statuses + "--from jsonl-squares", games).out == "illegal\nunfinished\n");
  CHECK(scratch.run("flipbook convert -m f5d6 --to npy-tokens |" + statuses + "--from npy").out == "illegal\n");
  CHECK(reading_of(R"({"moves":[37,99]})") == "|||illegal|1\n");
  CHECK(reading_of("[44 29 20 45 38\n 43 52 37 34]\n") == "|||ok|9\n");
}

TEST_CASE("anti is known by its names, and by eOthello's type", "[jsonl][pgn]") {
  const Scratch scratch;
  const std::string columns = "flipbook score --no-header --columns winner";
  for (const char* name : {"Antiflipello", "antiothello", "Anti-Reversi", "anti othello"})
    CHECK(scratch.out(columns, fmt::format("[Variant \"{}\"]\n\n{}\n", name, wipeout)) == "white\n");
  const auto game = [](int type, const std::string& moves) {
    return fmt::format(R"({{"type":{},"players":["Ash","Elm"],"scores":[1510,1388],"moves":"{}"}})", type, moves);
  };
  CHECK(scratch.out(columns, game(0, wipeout) + '\n' + game(1, wipeout)) == "black\nwhite\n");
  CHECK(has(scratch.out("flipbook convert --to jsonl", game(0, wipeout)), R"("white_rating":"1388")"));
  CHECK(reading_of(game(2, "g6e7d4")) == "Ash|Elm||unfinished|3\n");
}

TEST_CASE("a winner may be a number after the moves or a letter before them, and 1-1 is a draw", "[text]") {
  CHECK(reading_of(fmt::format("{0} 1\n{0} -1\n{0} 0\n", wipeout)) ==
        "||black|ok|9\n||white|mismatch|9\n||draw|mismatch|9\n");
  CHECK(reading_of("W," + separated(wipeout, ",")) == "||white|mismatch|9\n");
  CHECK(reading_of("[Result \"1-1\"]\n\n" + wipeout) == "||draw|mismatch|9\n");
}

TEST_CASE("Quest's game may stand within a wrapper", "[jsonl]") {
  CHECK(reading_of(R"({"ok":true,"detail":{"players":[{"name":"Ash"},{"name":"Elm"}],)"
                   R"("position":{"moves":[{"m":"f5"},{"s":"LOSE:TIMEOUT"}]}}})") == "Ash|Elm|black timeout|ok|1\n");
}

TEST_CASE("a position may have more columns, below a header", "[formats]") {
  const std::string board = std::string(27, '-') + "OX------XXX" + std::string(26, '-');
  for (const std::string& text : {board + " White 6 -14\n", "board,side,depth,value\n" + board + ",O,6,-14\n"})
    CHECK(Scratch().out("flipbook convert --to obf", text) == board + " O;\n");
}

TEST_CASE("moves may have bullets and colours, and a pass in any language", "[text]") {
  for (const std::string& text :
       std::vector<std::string>{"●f5 ○f6 ●d3 ○g5 ●h5 ○h4 ●f7 ○h6 ●パス ○c5",
                                "黒f5\n白f6\n黒d3\n白g5\n黒h5\n白h4\n黒f7\n白h6\n黒 停一手\n白c5\n",
                                std::string("Schwarz f5\nWeiß f6\nSchwarz d3\nWeiß g5\nSchwarz h5\nWeiß h4\n") +
                                    "Schwarz f7\nWeiß h6\nSchwarz passt\nWeiß c5\n",
                                "B f5 W f6 B d3 W g5 B h5 W h4 B f7 W h6 B пас W c5",
                                "・f5\n・f6\n・d3\n・g5\n・h5\n・h4\n・f7\n・h6\n・c5\n",
                                separated(before_pass, " ") + " passe c5", separated(before_pass, " ") + " пас c5"}) {
    INFO(text);
    CHECK(reading_of(text) == "|||unfinished|9\n");
  }
  CHECK(reading_of("f5 f6 пас d3 g5") == "|||malformed|2\n");
}

TEST_CASE("GTP's moves are read among its other commands", "[formats]") {
  CHECK(reading_of("boardsize 8\nclear_board\nplay black f5\n=\n\ngenmove white\n= D6\n\nplay b a1\nundo\nshowboard\n"
                   "clear_board\n1 play B e6\n2 play B f4\nquit\n") == "|||unfinished|2\n|||illegal|1\n");
}

TEST_CASE("a round may be an ordinal", "[csv]") {
  CHECK(has(Scratch()
                .run("flipbook check --tournament", "round,black,white,result\n2nd,Ash,Elm,34-30\n2,Ash,Yew,34-30\n")
                .out,
            "[twice-in-round]"));
}

TEST_CASE("what cannot be read is refused once, with its cause", "[formats]") {
  const std::string board = std::string(27, '-') + "OX------XXX" + std::string(26, '-');
  const std::vector<std::pair<std::string, std::string>> files{
      {"version https://git-lfs.github.com/spec/v1\noid sha256:f5d6\nsize 12\n", "Git LFS pointer"},
      {std::string("PAR1\x15\x04\0\0", 8), "Parquet"},
      {"game,ply,colour,move\n1,1,black,f5\n1,2,white,d6\n1,3,black,c3\n1,4,white,d3\n", "a row for each move"},
      {"from: " + board + " O\nmoves: d6c3d3\n", "start position after a label"},
      {"{\"games\":[{\"players\":[\"Ash\",\"Elm\"],\"length\":60}]}", "without their moves"}};
  for (const auto& [text, cause] : files) {
    const Scratch scratch;
    scratch.write(text[0] == '{' ? "in.json" : "in", text);
    const Ran ran = scratch.run("flipbook score --no-header in*");
    INFO(text << ran.err);
    CHECK((ran.code == 2 && ran.out.empty() && has(ran.err, cause)));
  }
}
