#include "tests/support/shell.h"

using namespace flipbook::test;

namespace {

/// Six players, whose ids are their ranks; the fourth and the fifth are level on points.
std::string six_players_and(const std::string& finals) {
  return "%%Tournament: Elm Open\n%_% 1, ASH, A, FRA, 5\n%_% 2, BIRCH, B, FRA, 4\n%_% 3, CEDAR, C, FRA, 3\n"
         "%_% 4, HAZEL, H, FRA, 1.5\n%_% 5, LARCH, L, FRA, 1.5\n%_% 6, OAK, O, FRA, 0\n"
         "%Round: 1\n1>6 2>5 3>4\n%Round: 2\n1>5 4>6 2>3\n%Round: 3\n1>4 3>5 2>6\n%Round: 4\n1>3 2>4 5>6\n"
         "%Round: 5\n1>2 3>6 4=5\n%%Added results\n" +
         finals + '\n';
}

Ran places_after(const std::string& finals, const std::string& options = {}) {
  return Scratch().run("flipbook standings --no-header --columns place " + options + " | tr -d '\\n'",
                       six_players_and(finals));
}

}  // namespace

TEST_CASE("the bracket is read from unlabelled games in any order", "[standings]") {
  for (const auto& [finals, places] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "123456"},
           {"1<2 2>1", "213456"},
           {"3<4 1>2", "124356"},
           {"3=4 1>2", "123356"},
           {"1<4 2>3 4>2", "324156"},
           {"1>4 2<3 4>2 1<3", "241356"},
           {"1<3 4>2 2<3 1>4", "241356"},
           {"4<5 1<5 2>3 1<3 5>2", "423516"},
           {"5<6 1<2", "213456"},
           {"4<5", "123546"},
           {"%Women's final\n3<4\n%Final\n1<2", "213456"},
           {"%Semi-finals\n1>4 2<3", "123456"},
       }) {
    INFO(finals);
    const Ran ran = places_after(finals);
    CHECK(ran.out == places);
    CHECK(!has(ran.err, "no champion"));
  }
}

TEST_CASE("a semi-final that ends level was won by whoever went on", "[standings]") {
  CHECK(places_after("1=4 2>3 1>3 4>2").out == "324156");
}

TEST_CASE("where the bracket is not clear, no champion is named until a reading is picked", "[standings]") {
  for (const std::string finals : {"1<2 2<1", "1<4 2<3", "2<3", "1<2 2<3 3<1", "1<5"}) {
    INFO(finals);
    const Ran ran = places_after(finals);
    CHECK(ran.out == "123456");
    CHECK(has(ran.err, "no champion is named"));
  }
  CHECK(places_after("1=2", "--finals 2").out == "213456");
  CHECK(places_after("1=2", "--finals 3").out == "123456");
  CHECK(places_after("1=2", "--finals 4").code == 2);
}

TEST_CASE("review asks about unclear finals, and the ruling names the champion", "[standings]") {
  const Scratch scratch;
  scratch.out("mkdir event");
  scratch.write("event/results.ELO", six_players_and("1=2"));
  const Ran asked = scratch.run("flipbook review event --no-header --columns id,code,answers | grep unclear-finals");
  REQUIRE(has(asked.out, "unclear-finals"));
  CHECK(scratch.run("flipbook publish event -o out").code != 0);
  scratch.out("flipbook settle event " + split(asked.out, '\t')[0] + " 2 && flipbook publish event -o out");
  CHECK(has(scratch.read("out/standings.html"), "Champion: BIRCH B"));
}

TEST_CASE("each championship has its champion", "[shared]") {
  NEEDS_SHARED_DATA();
  for (const auto& [year, champion] : {std::pair{"1996", "MURAKAMI"},
                                       {"1999", "SHAMAN"},
                                       {"2005", "TAMENORI"},
                                       {"2014", "SUEKUNI"},
                                       {"2018", "FUKUCHI"}})
    CHECK(has(Scratch().out("flipbook standings --format table $shared/data/elo/*WOC_" + std::string(year) + ".ELO"),
              "Champion: " + std::string(champion)));
}
