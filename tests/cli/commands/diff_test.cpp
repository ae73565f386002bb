#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("diff reports exactly the random edits, additions and removals", "[diff]") {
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

TEST_CASE("a file does not differ from its own conversion", "[diff]") {
  for (const std::string format : {"ggf", "xml", "sgf", "jsonl", "csv", "grid"}) {
    INFO(format);
    CHECK(Scratch()
              .run("flipbook convert samples/club.pgn --to " + format + " | flipbook diff samples/club.pgn -")
              .code == 0);
  }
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
