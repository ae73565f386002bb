#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("edit changes the games that the filters pick, and passes the others", "[edit]") {
  const Scratch scratch;
  scratch.write("names.csv", "player,same_as\nAsh,Oak\n");
  scratch.out("cp samples/club.pgn a.pgn; flipbook edit a.pgn --year 2026 --rename names.csv --unset round -o a.pgn");
  CHECK(scratch.out("flipbook select a.pgn --count") == "30\n");
  CHECK(scratch.out("flipbook score a.pgn --player oak --no-header --columns year,round | sort -u") == "2026\t\n");
  CHECK(has(scratch.run("flipbook edit a.pgn --set evnt=x").err, "event"));
}

TEST_CASE("a renaming table with a circle, two targets or a failed formula is refused with its line", "[edit]") {
  for (const std::string rows : {"Ash,Elm\nElm,Ash\n", "Ash,Elm\nAsh,Yew\n", "Ash,#N/A\n"}) {
    const Ran ran = Scratch().run("flipbook edit samples/club.pgn --rename -", "player,same_as\n" + rows);
    INFO(ran.err);
    CHECK((ran.code == 2 && ran.out.empty() && (has(ran.err, ":2") || has(ran.err, ":3"))));
  }
}

TEST_CASE("renaming reports a row that matches nobody, and one that joins two opponents", "[edit]") {
  const std::string command = "flipbook edit samples/club.pgn --game 1 --rename -";
  CHECK(Scratch().run(command, "player,same_as\nAsh,Oak\nOak,Yew\n").err.find("no player") == std::string::npos);
  CHECK(has(Scratch().run(command, "player,same_as\nAsh,Oak\nAhs,Oak\n").err, ":3: no player is called 'Ahs'"));
  CHECK(has(Scratch().run(command, "player,same_as\nAsh,Mélèze\n").err, "both players become 'Mélèze'"));
}
