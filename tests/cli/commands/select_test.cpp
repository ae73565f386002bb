#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("names match without regard to case or accents", "[select]") {
  const Scratch scratch;
  const std::string games = fmt::format("Zoé Łarch 64-0 Ash {0}\nAshley 64-0 ZOE {0}\nElm 64-0 Ash Jr {0}\n", wipeout);
  const std::vector<std::pair<std::string, int>> counts{
      {"--player zoe", 2},  {"--black 'larch ZOÉ'", 1},        {"--player ash", 2}, {"--player 'ash*'", 3},
      {"--player =ash", 1}, {"--black elm --black ashley", 2}, {"--white elm", 0}};
  for (const auto& [filter, count] : counts)
    CHECK(scratch.out("flipbook select --count " + filter, games) == fmt::format("{}\n", count));
  CHECK(
      has(scratch.run_on_terminal("flipbook select samples/club.pgn --year 1900").out, "none of the 30 games matches"));
}

TEST_CASE("the option --through takes moves or a board, and reports an illegal line", "[select]") {
  const Scratch scratch;
  const std::string games = "f5d6c3d3c4\ne6f4d3c4c3\nf5f6e6f4g7h8\n";
  CHECK(scratch.out("flipbook select --through f5d6c3d3c4 --count", games) == "2\n");
  CHECK(scratch.out("flipbook select --opening tiger --count", games) == "2\n");
  CHECK(scratch.out("flipbook select --to text --through 'O" + std::string(63, '?') + "'", games) == "f5f6e6f4g7h8\n");
  const Ran illegal = scratch.run("flipbook select --through f5a1", games);
  CHECK(illegal.code == 2);
  CHECK(has(illegal.err, "--through:1:3: error: game 1, move 2: White's a1 flips nothing [no-flip]"));
  scratch.write("own.txt", "# ours\nf5f6e6 Willow\n");
  CHECK(scratch.out("flipbook score --openings own.txt --no-header --columns opening", games) == "\n\nWillow\n");
}

TEST_CASE("the option --unique drops a game in any orientation, and lists it", "[select]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook select --to text --duplicates dropped.csv", "f5d6c3\nf5d6c4\ne6f4c3\nf5d6c3d3\n") ==
        "f5d6c3\nf5d6c4\nf5d6c3d3\n");
  CHECK(scratch.read("dropped.csv") == "source,game,first_source,first_game\n<stdin>,3,<stdin>,1\n");
}

TEST_CASE("select sorts, samples and splits", "[select]") {
  const Scratch scratch;
  const std::string margins = " | flipbook score --no-header --columns margin";
  CHECK(scratch.out("flipbook select samples/club.pgn --sort margin:desc" + margins) ==
        scratch.out("cat samples/club.pgn" + margins + " | sort -nr"));
  const std::string sample = scratch.out("flipbook select samples/club.pgn --sample 5 --seed 1");
  CHECK(split(sample).size() == 5);
  CHECK(sample == scratch.out("flipbook select samples/club.pgn --sample 5 --seed 1"));
  CHECK(sample != scratch.out("flipbook select samples/club.pgn --sample 5 --seed 2"));
  scratch.out("flipbook select --split-by black -o 'out/{black}.pgn'",
              fmt::format("../x 64-0 a {0}\nAsh 64-0 a {0}\nASH 64-0 a {0}\nAsh 64-0 a {0}\n", wipeout));
  CHECK(scratch.out("flipbook score out --no-header --columns source") ==
        "out/ASH.pgn\nout/Ash-2.pgn\nout/Ash-2.pgn\nout/_._x.pgn\n");
}

TEST_CASE("the filters by winner, round and date keep what they name", "[select]") {
  const Scratch scratch;
  const auto rows = [&](const std::string& filter, const std::string& column) {
    return scratch.out("flipbook score samples/club.pgn --no-header " + filter + " --columns " + column + " | sort -u");
  };
  CHECK(rows("--winner white", "winner") == "white\n");
  CHECK(rows("--round 2-3", "round") == "2\n3\n");
  CHECK(rows("--date 2026", "year") == "2026\n");
}

TEST_CASE("a range that runs backwards is refused with the right one", "[select]") {
  const Ran ran = Scratch().run("flipbook select samples/club.pgn --round 3-1");
  CHECK(ran.code == 2);
  CHECK(has(ran.err, "'3-1' runs backwards; write 1-3"));
}
