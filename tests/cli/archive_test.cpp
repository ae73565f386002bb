// diff, merge, players and edit.

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("diff reports exactly the random edits, additions and removals", "[archive]") {
  const Scratch scratch;
  const std::vector<std::string> games = split(scratch.out("flipbook convert samples/club.pgn --to jsonl"));
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    std::string before;
    std::vector<std::string> after;
    std::vector<std::string> expected;
    for (const std::string& game : games) {
      const auto fate = random() % 6;
      if (fate != 0) before += game + '\n';
      if (fate != 1) after.push_back(fate == 2 ? R"({"black_rating":"1234",)" + game.substr(1) : game);
      if (fate <= 2) expected.emplace_back(fate == 0 ? "added\t" : fate == 1 ? "removed\t" : "changed\tblack_rating");
    }
    std::ranges::shuffle(after, random);
    scratch.write("old.jsonl", before);
    scratch.write("new.jsonl", fmt::format("{}\n", fmt::join(after, "\n")));
    auto found = split(scratch.run("flipbook diff old.jsonl new.jsonl --no-header --columns change,field").out);
    std::ranges::sort(found);
    std::ranges::sort(expected);
    INFO(seed);
    CHECK(found == expected);
    CHECK(scratch.out("flipbook merge new.jsonl new.jsonl") == scratch.out("flipbook convert new.jsonl --to jsonl"));
    CHECK(split(scratch.out("flipbook merge old.jsonl new.jsonl")).size() == games.size());
  }
}

TEST_CASE("a file does not differ from its own conversion", "[archive]") {
  for (const std::string format : {"ggf", "xml", "sgf", "jsonl", "csv", "grid"}) {
    INFO(format);
    CHECK(Scratch()
              .run("flipbook convert samples/club.pgn --to " + format + " | flipbook diff samples/club.pgn -")
              .code == 0);
  }
}

TEST_CASE("strangers who played the same game on another day are not merged", "[archive]") {
  const Scratch scratch;
  scratch.write("a.csv", "Event,Date,Black,White,Moves\nCup,2026-01-01,Ash,Birch," + sample_game(1));
  scratch.write("b.csv", "Event,Date,Black,White,Moves\nOpen,2026-09-09,Elm,Yew," + sample_game(1));
  CHECK(split(scratch.out("flipbook merge a.csv b.csv")).size() == 2);
}

TEST_CASE("the later edition of 2007 adds 173 games and corrects 11 transcripts", "[shared]") {
  NEEDS_SHARED_DATA();
  const std::string diff =
      "flipbook diff $shared/data/wthor/WTH_2007.wtb $shared/data/pgn/WTH_2007.pgn --columns change,field";
  const std::vector<std::string> rows = split(Scratch().run(diff).out);
  CHECK(std::ranges::count(rows, "added\t") == 173);
  CHECK(std::ranges::count(rows, "changed\tmoves") == 11);
  CHECK(std::ranges::count(rows, "removed\t") == 0);
}

TEST_CASE("players joins two spellings, but not two who have met", "[archive]") {
  const std::string command = "flipbook players --suggestions --no-header --columns player,same_as";
  const std::string games = fmt::format("Anna Ash v Elm {0}\nAsh Anna v Elm {0}\nAsh Anna v Yew {0}\n", wipeout);
  CHECK(Scratch().out(command, games) == "Anna Ash\tAsh Anna\n");
  CHECK(Scratch().out(command, games + "Anna Ash v Ash Anna " + wipeout).empty());
}

TEST_CASE("edit changes the games that the filters pick, and passes the others", "[archive]") {
  const Scratch scratch;
  scratch.write("names.csv", "player,same_as\nAsh,Oak\n");
  scratch.out("cp samples/club.pgn a.pgn; flipbook edit a.pgn --year 2026 --rename names.csv --unset round -o a.pgn");
  CHECK(scratch.out("flipbook select a.pgn --count") == "30\n");
  CHECK(scratch.out("flipbook score a.pgn --player oak --no-header --columns year,round | sort -u") == "2026\t\n");
  CHECK(has(scratch.run("flipbook edit a.pgn --set evnt=x").err, "event"));
}

TEST_CASE("a renaming table with a circle, two targets or a failed formula is refused with its line", "[archive]") {
  for (const std::string rows : {"Ash,Elm\nElm,Ash\n", "Ash,Elm\nAsh,Yew\n", "Ash,#N/A\n"}) {
    const Ran ran = Scratch().run("flipbook edit samples/club.pgn --rename -", "player,same_as\n" + rows);
    INFO(ran.err);
    CHECK((ran.code == 2 && ran.out.empty() && (has(ran.err, ":2") || has(ran.err, ":3"))));
  }
}

TEST_CASE("renaming reports a row that matches nobody, and one that joins two opponents", "[archive]") {
  const std::string command = "flipbook edit samples/club.pgn --game 1 --rename -";
  CHECK(Scratch().run(command, "player,same_as\nAsh,Oak\nOak,Yew\n").err.find("no player") == std::string::npos);
  CHECK(has(Scratch().run(command, "player,same_as\nAsh,Oak\nAhs,Oak\n").err, ":3: no player is called 'Ahs'"));
  CHECK(has(Scratch().run(command, "player,same_as\nAsh,Mélèze\n").err, "both players become 'Mélèze'"));
}
