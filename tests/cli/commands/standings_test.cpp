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

namespace {

/// Birch and Cedar are level. Birch has more discs, and Cedar the stronger opponents.
std::string list_in_order(const std::vector<int>& order) {
  const std::vector<std::string> players{"1, ASH, Anna, FRA, 2, 73, 1900", "2, BIRCH, Bea, NLD, 1, 66, 1800",
                                         "3, CEDAR, Cyril, FRA, 1, 64, 0", "4, HAZEL, Hugo, FRA, 0, 53, 0",
                                         "5, LARCH, Lea, FRA, 0, 0, 1234"};
  std::string text = "%%Tournament: Elm Open\n";
  for (const int id : order) text += "%_% " + players.at(static_cast<std::size_t>(id - 1)) + '\n';
  return text + "%Round: 1\n1 (40)>(24) 4 B\n2 (31)<(33) 3 B\n%Round: 2\n3 (31)<(33) 1 B\n4 (29)<(35) 2 B\n";
}

const std::string order_of_ids = " --no-header --columns id | tr -d '\\n'";

}  // namespace

TEST_CASE("the rule is the one that gives the list's order, unless a flag says otherwise", "[standings]") {
  const Scratch scratch;
  const std::string by_discs = list_in_order({1, 2, 3, 4});
  CHECK(scratch.out("flipbook standings" + order_of_ids, by_discs) == "1234");
  CHECK(has(scratch.out("flipbook standings --format table", by_discs), "by discs, which gives the list's order"));
  CHECK(scratch.out("flipbook convert --to jsonl | flipbook standings" + order_of_ids, by_discs) == "1234");
  CHECK(scratch.out("flipbook standings --tiebreak brightwell" + order_of_ids, by_discs) == "1324");
  CHECK(has(scratch.out("flipbook standings --format table", list_in_order({1, 3, 2, 4})), "C = 6, which gives"));
  // This is no ranking.
  CHECK(scratch.out("flipbook standings" + order_of_ids, list_in_order({4, 2, 3, 1})) == "1324");
}

TEST_CASE("a ranking that no rule gives stands, but not for a part of its results", "[standings]") {
  const std::string list =
      "%_% 1, ASH, A, FRA, 1, 33\n%_% 2, BIRCH, B, FRA, 1, 60\n%_% 3, ELM, E, FRA, 0, 31\n%_% 4, OAK, O, FRA, 0, 4\n"
      "%Round: 1\n2 (60)>(4) 4\n1 (33)>(31) 3\n";
  const Ran ran = Scratch().run("flipbook standings" + order_of_ids, list);
  CHECK(ran.out == "1234");
  CHECK(has(ran.err, "ASH A (1, not 2)"));
  CHECK(Scratch()
            .out("flipbook standings --player Ash --no-header --columns id,points,discs", list_in_order({1, 2, 3, 4}))
            .starts_with("1\t2.0\t73\n3\t0.0\t31\n"));
}

TEST_CASE("a list that is written again keeps its order, its totals and its idle players", "[standings]") {
  CHECK(Scratch().out("flipbook convert --to jsonl | flipbook convert --to elo | grep '^%_%' | tr -s ' '",
                      list_in_order({4, 5, 2, 3, 1})) ==
        "%_% 4, HAZEL, Hugo, FRA, 0, 53, 0\n%_% 5, LARCH, Lea, FRA, 0, 0, 1234\n%_% 2, BIRCH, Bea, NLD, 1, 66, 1800\n"
        "%_% 3, CEDAR, Cyril, FRA, 1, 64, 0\n%_% 1, ASH, Anna, FRA, 2, 73, 1900\n");
}

TEST_CASE("a changed result keeps the list's rule and its unwritten byes", "[standings]") {
  const Scratch scratch;
  scratch.out("mkdir event");
  scratch.write("event/list.ELO",
                "%_% 1, ASH, Anna, FRA, 1, 50\n%_% 3, ELM, Eva, FRA, 1, 33\n%_% 2, OAK, Otto, FRA, 0, 14\n%Round: 1\n1 "
                "(50)>(14) 2 B\n");
  scratch.write("event/game.jsonl",
                R"({"black":"Ash Anna","white":"Oak Otto","round":"1","moves":"e6f4e3f6g5d6e7f5c5"})");
  // Eva has no game at all, so the list's own line is all that there is of her.
  scratch.out(
      "flipbook settle event $(flipbook review event --no-header --columns id,code | grep other-discs | cut -f1 || "
      "true) sheet");
  scratch.out("flipbook publish event -o out");
  CHECK(has(scratch.out("tr -s ' ' < out/results.ELO"), "ASH, Anna, FRA, 1, 64"));
  CHECK(has(scratch.out("tr -s ' ' < out/results.ELO"), "ELM, Eva, FRA, 1, 33"));
  scratch.write("event/list.ELO",
                "%_% 1, ASH, Anna, FRA, 2, 83\n%_% 3, ELM, Eva, FRA, 1, 66\n%_% 2, OAK, Otto, FRA, 1, 49\n"
                "%Round: 1\n1 (50)>(14) 2 B\n%Round: 2\n3 (31)<(33) 1 B\n");
  scratch.out("flipbook publish event -o later");
  CHECK(scratch.out("flipbook standings later/results.ELO --no-header --columns id,points,discs") ==
        "1\t2.0\t97\n3\t1.0\t66\n2\t1.0\t35\n");
}

TEST_CASE("a score that leaves squares to nobody is the same in any format", "[standings]") {
  for (const std::string format : {"jsonl", "pgn", "sgf", "ggf", "elo"}) {
    INFO(format);
    CHECK(Scratch().out("flipbook convert --to " + format + " | flipbook standings --no-header --columns discs",
                        "%Round: 1\n1 (37)>(23) 2 B\n") == "37\n23\n");
  }
}

TEST_CASE("nothing follows the second id of a result without discs, and nothing is lost", "[standings]") {
  const std::string written = Scratch().out("flipbook convert --to elo", "1 > 2 B %forfeit\n");
  CHECK(has(written, ">      2\n%The game above: B %forfeit\n"));
  CHECK(Scratch().out("flipbook convert --to elo", written) == written);
}

TEST_CASE("an .ELO's totals may have decimal commas", "[standings]") {
  for (const std::string cells : {" NL, 0,5, 32", "NL,0,5,32,1500", " NL, 0,5, 32, 1500"})
    CHECK(Scratch().run("flipbook check", "%_% 1, ASH, Anna," + cells + "\n1 (32)=(32) 2 B\n").code == 0);
}

TEST_CASE("PAPP's files count each game once, with byes, margins and the constant", "[standings]") {
  const Scratch scratch;
  scratch.out("mkdir event");
  scratch.write("event/work.txt", "#_BQ-double = 2.500000 ;\n& +1 +2 +3;\nraz-couplage;\n(1 2 40);\n");
  const std::string standings = "flipbook standings event --no-header --columns player,games,discs,bq";
  CHECK(scratch.out(standings) == "#1\t1\t40\t40\n#2\t1\t24\t26.5\n");
  scratch.write("event/zresul.txt",
                "Results of round 1 :\n 1  ASH Anna (1) -- OAK Otto (2)  +16\n\n ELM Eva {FRA} (3)\n");
  CHECK(scratch.out(standings) == "ASH Anna\t1\t40\t40\nELM Eva\t1\t40\t34.5\nOAK Otto\t1\t24\t26.5\n");
  scratch.write("event/work.txt", "raz-couplage;\n(1 2 41);\n");
  CHECK(has(scratch.run(standings).err, "keep only one"));
}

TEST_CASE("FlipTheDisc's score counts, and its transcript is checked", "[standings]") {
  const std::string event = R"({"players_list":[{"id":7,"wof_id":11,"surname":"ASH","name":"Anna"},
    {"id":8,"wof_id":null,"surname":"OAK","name":"Otto"},{"id":9,"wof_id":13,"surname":"ELM","name":"Eva"}],
    "rounds":[{"currentRound":1,"pairing":[[{"id":7,"score":60,"result":2,"transcript":"e6f4e3f6g5d6e7f5c5"},{"id":8}],
    [{"id":9,"score":null},{"id":-1}]]},{"currentRound":110,"roundNames":[{"round":110,"round_name":"F"}],
    "pairing":["open",[{"id":9,"score":33,"result":2},{"id":7}]]}]})";
  CHECK(Scratch().run("flipbook standings --no-header --columns id,discs,place", event).out ==
        "13\t40\t1\n11\t60\t2\n900001\t4\t3\n");
  CHECK(has(Scratch().run("flipbook check", event).out, "score-mismatch"));
  CHECK(has(Scratch().run("flipbook check", event.substr(0, 200)).out, "no whole JSON object"));
}

TEST_CASE("FlipTheDisc's real events have the site's own quotients", "[shared]") {
  NEEDS_SHARED_DATA();
  for (const std::string number : {"559", "579", "602"}) {
    const std::string file = " $shared/data/flipthedisc/tournament_" + number + ".json";
    CHECK(Scratch().run("flipbook standings --no-header --columns bq" + file).out ==
          Scratch().out("grep -oE '\"mbq\": [0-9]+'" + file + " | cut -d' ' -f2"));
  }
}

TEST_CASE("a bye earns its point, whichever colour the player is given", "[standings]") {
  CHECK(Scratch().out("flipbook standings --no-header --columns player,points",
                      R"({"white":"Ivy","ending":"bye","result":"24-40","moves":""})") == "Ivy\t1.0\n");
}

TEST_CASE("standings that skip a round name their rounds", "[standings]") {
  CHECK(has(Scratch().out("flipbook standings --round 1,3 -o page.html" + sample_list + "; cat page.html"),
            "Standings in rounds 1, 3"));
}

TEST_CASE("a list's wrong total of one point is told in the singular", "[standings]") {
  const std::string list = "%_% 1, ASH, Anna, FRA, 2, 40\n%_% 2, ELM, Eva, FRA, 0, 24\n%Round: 1\n1 (40)>(24) 2 B\n";
  CHECK(has(Scratch().run("flipbook check --tournament", list).out,
            "ASH Anna 2 points and 40 discs, but the results add up to 1 point and 40 discs"));
}
