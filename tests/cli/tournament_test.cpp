// Results lists, their matching with games, and the standings.

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace tournament_test {
namespace {

const std::string list = " samples/tournament/results.ELO";

std::string list_of(const std::string& result) {
  return "%%Tournament: Cup\n%_% 1, ASH, Anna, CAN\n%_% 2, BIRCH, Bea, CAN\n" + result + '\n';
}

}  // namespace

TEST_CASE("the quotient is discs and six times the opponents' points", "[tournament]") {
  const Scratch scratch;
  const std::string standings = "flipbook standings --no-header --columns id,points,discs,bq" + list;
  CHECK(scratch.out(standings) ==
        "900001\t3.0\t155\t173\n900002\t2.0\t88\t112\n900003\t1.0\t67\t97\n900004\t0.0\t74\t110\n");
  CHECK(scratch.out(standings + " --round 1").starts_with("900001\t1.0\t47\t47\n900003\t1.0\t39\t39\n"));
}

TEST_CASE("a list's own faults are found, each at its line", "[tournament]") {
  for (const auto& [line, code] : {std::pair{"1 (20)>(44) 2 B", "sign-contradicts"},
                                   {"1 (44)>(30) 2 B", "too-many-discs"},
                                   {"1 (44)>(20", "syntax"}}) {
    const Ran ran = Scratch().run("flipbook check", list_of(line + std::string("\n1 (33)>(31) 2 W")));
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

TEST_CASE("a list written as ELO reads back the same, whatever the names", "[tournament]") {
  const Scratch scratch;
  const std::string rows = " | flipbook score --columns round,black,white,black_score,winner";
  CHECK(scratch.out("flipbook convert --to elo" + list + rows) == scratch.out("cat" + list + rows));
  const std::string game = R"({"black":"Ash,\n1 > 2","white":"Birch","moves":")" + wipeout + "\"}\n";
  CHECK(scratch.out("flipbook convert --to elo | flipbook score --no-header --columns black_score", game) == "64\n");
}

TEST_CASE("a sign that contradicts the discs still counts in a copy of the list", "[tournament]") {
  for (const std::string format : {"elo", "jsonl"}) {
    CHECK(Scratch().out("flipbook convert --to " + format + " | flipbook score --no-header --columns winner",
                        list_of("1 (20)>(44) 2 B")) == "black\n");
  }
}

TEST_CASE("a spreadsheet's impossible scores, and a player twice in a round, are reported", "[tournament]") {
  const std::string found =
      Scratch().run("flipbook standings", "Round,Black,White,Result\n1,Ash,Elm,40-40\n1,Ash,Yew,2-0\n").err;
  for (const char* code : {"too-many-discs", "unread-result", "twice-in-round"}) CHECK(has(found, code));
}

TEST_CASE("the list settles why a recorded winner is not the board's", "[tournament][repair]") {
  const Scratch scratch;
  const auto mended = [&](const std::string& line) {
    scratch.write("list.ELO", list_of(line));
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

TEST_CASE("without a list, a missing game or round is noticed", "[tournament]") {
  for (const std::string games : {"--game 1-5,7-15", "--round 1,3"})
    CHECK(has(
        Scratch().run("flipbook select samples/club.pgn --year 2025 " + games + " | flipbook check --tournament").out,
        "missing-game"));
}

TEST_CASE("a name that is typed another way keeps its WTHOR number", "[tournament]") {
  const Scratch scratch;
  scratch.out("flipbook convert --to wthor -o w/", "Date: 2025\nMeleze Zoe v Ash Anna " + wipeout);
  const std::string names = scratch.read("w/WTHOR.JOU").substr(16);
  scratch.out("flipbook convert --to wthor -o w/", "Date: 2026\nZoé Mélèze v Anna ASH " + wipeout);
  CHECK(scratch.read("w/WTHOR.JOU").substr(16) == names);
}

TEST_CASE("each championship's standings are in its file's order, and its games find their lines", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  for (const auto& [year, differing] :
       {std::pair{"1996", "10"}, {"1999", "13"}, {"2005", "38"}, {"2014", "35"}, {"2018", "60"}}) {
    INFO(year);
    const std::string file = " $shared/data/elo/*WOC_" + std::string(year) + ".ELO";
    CHECK(scratch.out("flipbook standings --no-header --columns id" + file) ==
          scratch.out("grep -a '^%_% *+\\?[0-9]'" + file + " | sed -E 's/^[^0-9]*([0-9]+).*/\\1/'"));
    CHECK(scratch
              .run("flipbook check $shared/data/wthor/WTH_" + std::string(year) +
                   ".wtb --event 'World Championship' --results" + file + " | grep -c result-differs")
              .out == differing + std::string("\n"));
  }
}

TEST_CASE("the federation's results files are all read", "[shared]") {
  NEEDS_SHARED_DATA();
  const Ran ran = Scratch().run("flipbook check -q $shared/data/elo/1977-2020.tar.xz");
  CHECK(has(ran.out, "349374 listed"));
  CHECK_FALSE(has(ran.out, "malformed"));
}

}  // namespace tournament_test
