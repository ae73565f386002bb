#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("the quotient is discs and six times the opponents' points", "[tournament]") {
  const Scratch scratch;
  const std::string standings = "flipbook standings --no-header --columns id,points,discs,bq" + sample_list;
  CHECK(scratch.out(standings) ==
        "900001\t3.0\t155\t173\n900002\t2.0\t88\t112\n900003\t1.0\t67\t97\n900004\t0.0\t74\t110\n");
  CHECK(scratch.out(standings + " --round 1").starts_with("900001\t1.0\t47\t47\n900003\t1.0\t39\t39\n"));
}

TEST_CASE("a spreadsheet's impossible scores, and a player twice in a round, are reported", "[tournament]") {
  const std::string found =
      Scratch().run("flipbook standings", "Round,Black,White,Result\n1,Ash,Elm,40-40\n1,Ash,Yew,2-0\n").err;
  for (const char* code : {"too-many-discs", "unread-result", "twice-in-round"}) CHECK(has(found, code));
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

TEST_CASE("a double forfeit gives nobody a point or a disc, in any format", "[standings]") {
  for (const std::string format : {"jsonl", "csv", "pgn", "ggf", "sgf", "xml", "elo", "text"}) {
    INFO(format);
    CHECK(Scratch().out(
              "flipbook convert --to " + format + " | flipbook standings --no-header --columns points,discs,losses",
              R"({"black":"Ash","white":"Elm","round":"1","result":"0-0","ending":"forfeit","moves":""})") ==
          "0.0\t0\t1\n0.0\t0\t1\n");
  }
}
