#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/snapshot.h"
#include "tests/support/transcripts.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

const std::string ggf_moves = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]";

std::string ggf_game(std::string_view tags, std::string_view moves = ggf_moves) {
  return fmt::format("(;GM[Othello]PB[Ash]PW[Birch]{}{};)\n", tags, moves);
}

std::string xof_game(std::string_view name, std::string_view moves = wipeout) {
  return fmt::format(
             R"(<game><result winner="black" type="normal">64-0</result><player color="black" name="{}" /><moves game="othello-8x8" type="flat">{}</moves></game>)",
             name, moves) +
         '\n';
}

std::vector<Fault> faults_in(const std::string& bytes) { return read_snapshots(bytes).at(0).faults; }

}  // namespace

TEST_CASE("GGF results are verified with komi, anti and the reason that a game ended", "[ggf]") {
  CHECK(reading_of("2 " + ggf_game("RE[+64.000]") + ggf_game("RE[64]")) == "Ash|Birch|+64|ok|9\nAsh|Birch|+64|ok|9\n");
  CHECK(reading_of(ggf_game("RE[+13]")) == "Ash|Birch|+13|mismatch|9\n");
  CHECK(reading_of(ggf_game("TY[8a]RE[-64]")) == "Ash|Birch|-64|ok|9\n");
  CHECK(reading_of(ggf_game("TY[8k]KM[3.133]RE[+60.87]")) == "Ash|Birch|+60.87|ok|9\n");
  CHECK(reading_of(ggf_game("TY[8k]KM[3.133]RE[+64]")) == "Ash|Birch|+64|mismatch|9\n");
  CHECK(reading_of(ggf_game("RE[-64:t]", "B[F5/1.5/2]")) == "Ash|Birch|-64 timeout|ok|1\n");
  CHECK(reading_of(ggf_game("RE[-127.000]", "B[f5]")) == "Ash|Birch||unfinished|1\n");
  CHECK(faults_in(ggf_game("", "B[f5]B[d6]")) == std::vector{Fault::wrong_turn});
}

TEST_CASE("a result that Edax reversed is a warning, and anyone else's an error", "[ggf]") {
  CHECK(reading_of(ggf_game("PC[Edax]RE[-64.000]")) == "Ash|Birch|-64|ok|9\n");
  CHECK(faults_in(ggf_game("PC[Edax]RE[-64.000]")) == std::vector{Fault::reversed_result});
  CHECK(faults_in(ggf_game("PC[Edax]RE[-62.000]")) == std::vector{Fault::score_mismatch});
  CHECK(faults_in(ggf_game("PC[Grove]RE[-64.000]")) == std::vector{Fault::score_mismatch});
}

TEST_CASE("GGF boards come in every size and the octagon", "[ggf]") {
  CHECK(reading_of(ggf_game("TY[0]BO[4 ---- -O*- -*O- ---- O]", "W[c1]")) == "Ash|Birch||unfinished|1\n");
  CHECK(reading_of(ggf_game("TY[14]", "B[i8]")) == "Ash|Birch||unfinished|1\n");
  const std::string board = std::string(44, '-') + "O*--------*O" + std::string(44, '-');
  CHECK(faults_in(ggf_game("TY[88]BO[10 " + board + " *]", "B[a2]")) == std::vector{Fault::off_board});
  CHECK(faults_in(ggf_game("TY[10]BO[10 " + board + " *]", "B[a2]")) == std::vector{Fault::no_flip});
  CHECK(faults_in(ggf_game("TY[6]BO[10 " + board + " *]", "")) == std::vector{Fault::syntax});
}

TEST_CASE("one broken record costs one record", "[formats]") {
  const std::string pgn = "[Event \"x\"]\n[Black \"Ash\"]\n\n1. " + separated(wipeout, " ") + " 1-0\n\n";
  const std::string sgf = "(;FF[4]GM[2]PB[Ash];B[e6];W[f4];B[e3];W[f6];B[g5];W[d6];B[e7];W[f5];B[c5])\n";
  const std::string jsonl = R"({"black":"Ash","moves":")" + wipeout + "\"}\n";
  const std::string csv = "Ash,Birch," + wipeout + '\n';
  const std::vector<std::string> files{
      ggf_game("") + ggf_game("").substr(0, 40) + ggf_game(""),
      ggf_game("") + ggf_game("").substr(20) + ggf_game(""),
      pgn + "[Event \"y\"]\n\n1. e6 {never closed\n\n" + pgn,
      pgn + "[Event \"y\n1. e6 *\n" + pgn,
      pgn + "[Event \"y\"]\n[Black \"Ash\"\n[White \"Elm\"]\n1. e6 *\n" + pgn,
      sgf + sgf.substr(0, 30) + sgf,
      "<database>" + xof_game("Ash") + "<!-- never closed ->" + xof_game("Ash") + "</database>",
      "<database>" + xof_game("Ash") + wipeout + '\n' + xof_game("Ash") + "</database>",
      "black,white,moves\n" + csv + "Ash,,\n" + csv,
      jsonl + jsonl.substr(0, 20) + '\n' + jsonl,
      "<database><game-collection>" + xof_game("Ash") + xof_game("Ash").substr(0, 70) + xof_game("Ash") +
          "</game-collection></database>",
      "<database><game-collection>" + xof_game("Ash") + xof_game("Ash", "<b>") + xof_game("Ash") +
          "</game-collection></database>",
      "black,white,moves\n" + csv + "\"Ash,Birch,e6\n" + csv,
  };
  for (const std::string& file : files) {
    INFO(file);
    const std::vector<Snapshot> games = read_snapshots(file);
    REQUIRE(games.size() == 3);
    CHECK((read_snapshots(file, nullptr, 20) == games));
    CHECK(std::tuple(games[0].status, games[1].status, games[2].status) ==
          std::tuple(Status::ok, Status::malformed, Status::ok));
  }
}

TEST_CASE("another game's record is named as such", "[formats]") {
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook check", "[Event \"x\"]\n1. e4 e5 2. Nf3 Nc6 *\n").out,
            "a record of chess, not of Othello [other-game]"));
  CHECK(has(scratch.run("flipbook check", "(;FF[4]GM[1]SZ[19];B[pd])").out, "a record of Go, not"));
  CHECK(has(scratch.run("flipbook check", "(;SZ[19];B[pd];W[dp])").out, "a record of Go, not"));
  CHECK(has(scratch.run("flipbook check", "(;GM[Amazons]PB[a]B[d1-d7-g7];)").out, "a record of Amazons, not"));
}

TEST_CASE("PGN is read as its different writers write it", "[pgn]") {
  const std::string tags = "[White \"Birch\"]\n[Black \"The \"Ash\"\"]\n[Date \"0.0.0\"]\n";
  for (const char* moves : {"1. E6 F4\n2. E3 F6\n3. G5 D6\n4. E7 F5\n5. C5 --\n1-0",
                            "\n1.e6 f4 3.e3 {good} f6 (3... c5 {or (not)}) 5.g5! d6 $2 7.e7 f5 9.c5 1-0 {done}"}) {
    CHECK(reading_of(tags + moves) == "The \"Ash\"|Birch|black|ok|9\n");
    CHECK(split(reading_of(tags + moves + tags + moves)).size() == 2);
  }
  CHECK(reading_of("[Black \"Ash\"] ; a note\n{more}\n[White \"Elm\"]\n1. f5 *") == "Ash|Elm||unfinished|1\n");
  CHECK(reading_of("[Result \"*\"]\n1. f5 --") == "|||unfinished|1\n");
  CHECK(reading_of("[FEN \"8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1\"]\n1... e3 *") == "|||unfinished|1\n");
}

TEST_CASE("SGF's first variation is the game, and the others survive", "[sgf]") {
  const Scratch scratch;
  const std::string game = "(;GM[2]PB[a\\]b]RE[W+R]B[fe](;W[df]TR[aa];B[cc](;W[dc])(;W[ge]))(;W[ff]C[or this]);)";
  CHECK(reading_of("(;GM[2]PB[a\\]b]RE[W+R]B[fe](;W[df];B[cc])(;W[ff]))") == "a]b||white resigned|ok|3\n");
  const std::string written = scratch.out("flipbook convert --to jsonl | flipbook convert --to sgf --lossless",
                                          game.substr(0, game.size() - 2) + ')');
  CHECK(has(written, ";B[f5](;W[d6]TR[aa];B[c3](;W[d3])(;W[ge]))(;W[ff]C[or this]))"));
}

TEST_CASE("XML is read with Cassio's faults, and without a DTD's entities", "[xml]") {
  const auto file = [](const std::string& games) {
    return "<?xml version=\"1.0\"?>\n<!DOCTYPE database [<!ENTITY big \"boom\">]>\n<database><game-collection>" +
           games + "</game-collection></database>";
  };
  CHECK(reading_of(file(xof_game("Oak &amp; Co") + "<!-- " + xof_game("gone") + " -->")) == "Oak & Co||64-0|ok|9\n");
  for (const std::string name : {"Oak&Co", "The \"Owl\"", "&big;"}) {
    CHECK(reading_of(file(xof_game(name))) == name + "||64-0|ok|9\n");
    CHECK(faults_in(file(xof_game(name))) == std::vector{Fault::unescaped});
  }
  CHECK(read_snapshots("<database><game-collection>" + xof_game("Ash")).back().faults == std::vector{Fault::truncated});
}

TEST_CASE("a spreadsheet's columns are found by header or by content", "[csv]") {
  for (const char* layout :
       {"Black,White,Result,Moves\nAsh,Birch,64-0,{}\n",
        "Open;;;\n;;;\nNoir;Blanc;Score;Coups\n;;;\nRound 1;;;\nAsh;Birch;64-0;{}\n",
        "moves\tblack_player\twhite player\tblack_score\twhite_score\n{}\tAsh\tBirch\t64\t0\n",
        "1,\"Ash\", \"Birch\" ,64-0,\"{}\"\n", "sep=;\nBlack;White;Result;Game\nAsh;Birch;64-0;{}"}) {
    INFO(layout);
    CHECK(reading_of(fmt::format(fmt::runtime(layout), wipeout)) == "Ash|Birch|64-0|ok|9\n");
  }
  CHECK(reading_of("id,winner,game_moves\n7,1," + wipeout + "\n8,-1," + wipeout) ==
        "||black|ok|9\n||white|mismatch|9\n");
  CHECK(reading_of("black,white,moves\n\"Ash,\n\"\"Jr\"\"\",Birch," + wipeout) == "Ash,\n\"Jr\"|Birch||ok|9\n");
}

TEST_CASE("a result that is spread over several cells is checked", "[csv]") {
  for (const char* layout :
       {"Black,White,Result,Black discs,White discs,Moves\nAsh,Birch,0-1,14,50,{}",
        "Black,White,Black score,White score,Moves\nAsh,Birch,14.0,50.0,{}",
        "Black,Discs,White,Discs,Moves\nAsh,14,Birch,50,{}",
        "Player 1,Player 2,Score 1,Score 2,Moves\nAsh,Birch,14,50,{}", "Black,White,B,W,Moves\nAsh,Birch,14,50,{}",
        "Ash,14,50,Birch,{}", "Ash,Birch,14-50,{},Leeds", "Black,White,Winner,Score,Moves\nAsh,Birch,Birch,50-14,{}"}) {
    INFO(layout);
    CHECK(reading_of(fmt::format(fmt::runtime(layout), wipeout)) == "Ash|Birch|14-50|mismatch|9\n");
  }
  CHECK(faults_in("Result,Black discs,White discs,Moves\n1-0,14,50," + wipeout) == std::vector{Fault::ignored_text});
  CHECK(faults_in("Winner,Black discs,White discs,Moves\nWhite,64,0," + wipeout) == std::vector{Fault::ignored_text});
  CHECK(faults_in("Black discs,White discs,Moves\n6a,0," + wipeout) == std::vector{Fault::bad_value});
}

TEST_CASE("JSON is read as an array, or indented as jq prints it", "[jsonl]") {
  const std::string game = "{\n  \"black\": \"}\\\"\",\n  \"notes\": [\n    {\n \"move\": 1}],\n  \"moves\": \"f5\"\n}";
  const std::string row = "}\"|||unfinished|1\n";
  CHECK(reading_of(fmt::format("{0}\n{0}\n", game)) == row + row);
  CHECK(reading_of(fmt::format("[\n{0},\n{0}\n]\n", game)) == row + row);
  CHECK(reading_of(R"([{"moves": "f5"}, {"moves": "f5d6"}])") == "|||unfinished|1\n|||unfinished|2\n");
  CHECK(reading_of(fmt::format("{0}\n{1}\n{0}\n", game, game.substr(0, 14))) == row + "|||malformed|0\n" + row);
  const std::string many = fmt::format("{0}\n{0}\n{0}\n{0}\n", game);
  CHECK((read_snapshots(many, nullptr, 64) == read_snapshots(many)));
}

TEST_CASE("other programs' tables and objects have their moves and results read", "[csv][jsonl]") {
  CHECK(reading_of("Black,White,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,Result\nAsh,Elm," + separated(wipeout, ",") +
                   ",,64-0") == "Ash|Elm|64-0|ok|9\n");
  CHECK(reading_of(fmt::format(R"({{"moves":"{}","black_score":15,"white_score":49}})", wipeout)) ==
        "||15-49|mismatch|9\n");
  CHECK(reading_of(fmt::format(R"({{"moves":"{}","winner":-1}})", wipeout)) == "||white|mismatch|9\n");
}

TEST_CASE("progress counts a file's bytes as its games are handed over, and not its names files", "[input]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn -o a.wtb && flipbook convert samples/club.pgn -o a.ggf");
  for (const char* name : {"a.wtb", "a.ggf"}) {
    Input input({.paths = {scratch.path(name)}});
    std::uint64_t done = 0;
    for (InputBlock block; input.next(block);) done = block.bytes_done;
    CHECK(done == scratch.read(name).size());
  }
}

TEST_CASE("a long name that XML has to alter can still be read back", "[xml]") {
  CHECK(Scratch().out("flipbook convert --to xml | flipbook score --no-header --columns black",
                      "(;GM[Othello]PB[" + std::string(1000, '\x01') + "]B[f5];)") == std::string(1000, '_') + '\n');
}

TEST_CASE("a comment that looks like a PGN command stays a comment", "[pgn]") {
  const Scratch scratch;
  const Ran ran =
      scratch.run("flipbook convert --to pgn | flipbook convert --to ggf", "(;GM[Othello]B[f5]C[[%emt 9\\]];)");
  CHECK(has(ran.out, "B[f5]CO[flipbook:C=_%5B%25emt 9%5D]"));
  CHECK(has(ran.err, "spelling"));
}

TEST_CASE("of two variants, the one that is kept gives the board", "[ggf]") {
  CHECK(reading_of("(;GM[Othello]TY[4]TY[8]TY[6]B[e4];)") == "|||unfinished|1\n");
  CHECK(faults_in("(;GM[Othello]TY[4]TY[1]B[b1];)") == std::vector{Fault::syntax});
}

TEST_CASE("marks on an unknown move do not become more moves", "[pgn]") {
  const Ran ran = Scratch().run("flipbook convert --keep-invalid --to pgn",
                                R"({"moves":"f5??","notation":"pgn","notes":[{"move":2,"markup":"??"}]})");
  CHECK(has(ran.out, "1. f5 ?? *"));
  CHECK(has(ran.err, "markup"));
}
