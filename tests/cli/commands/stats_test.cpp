#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("the standings agree with adding up the rows of score", "[stats]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook stats samples/club.pgn --by player --no-header --columns player,points,discs") ==
        scratch.out(
            R"(flipbook score samples/club.pgn --no-header --columns black,white,black_score,white_score | awk -F'\t' '
{ p = $3 > $4 ? 1 : $3 == $4 ? 0.5 : 0; points[$1] += p; points[$2] += 1 - p; discs[$1] += $3; discs[$2] += $4 }
END { for (name in points) printf "%s\t%.1f\t%d\n", name, points[name], discs[name] }' | LC_ALL=C sort -k2,2nr -k3,3nr)"));
}

TEST_CASE("the summary counts statuses, results and endings", "[stats]") {
  const std::string summary =
      Scratch().run("flipbook stats --format jsonl", wipeout + "\nAsh 20-44 Elm f5d6\nf5a1\n").out;
  CHECK(summary.starts_with(
      R"({"games":3,"ok":1,"unfinished":1,"mismatch":0,"illegal":1,"malformed":0,"moves":12,"passes":0,"black_wins":1,"white_wins":1,"draws":0,"wipeouts":1,"ended_with_empties":1,)"));
  CHECK(has(summary, R"("margins":{"-24":1,"64":1},"lengths":{"1":1,"2":1,"9":1})"));
}

TEST_CASE("the tree merges transpositions and symmetries", "[stats]") {
  const Scratch scratch;
  const std::string games = "f5d6c3d3c4f4\nf5d6c4d3c3f4\ne6f4c3c4d3d6\nf5d6c3d3c4b3\nf5f6\n";
  CHECK(scratch.out("flipbook stats --tree f5d6c3d3c4 --no-header --columns move,games,opening", games) ==
        "f4\t3\t\nb3\t1\tAubrey\n");
  CHECK(scratch.out("flipbook stats --tree '' --no-header --columns move,games", games) == "f5\t5\n");
}

TEST_CASE("squares are counted by when and by whom they are played", "[stats]") {
  const std::string rows =
      Scratch().out("flipbook stats --by square --no-header --columns square,by_black,by_white,mean_move,win_rate -m " +
                    wipeout + " -m e6f6f5f4g7");
  for (const char* row : {"e6\t2\t0\t1.0\t100.0\n", "f6\t0\t2\t3.0\t0.0\n", "first X-square\t1\t0\t5.0\t\n"})
    CHECK(has(rows, row));
}

TEST_CASE("shards merge to exactly the single run's figures", "[stats]") {
  const Scratch scratch;
  for (const std::string table : {"", "--by player", "--by event", "--by year", "--by opening", "--by length",
                                  "--by square", "--by margin", "--tree f5d6"}) {
    INFO(table);
    const std::string stats =
        "flipbook stats samples/club.pgn samples/server.ggf samples/games.txt --format jsonl " + table;
    CHECK(scratch.out(fmt::format("for k in 1 2 3; do {} --shard $k/3; done | flipbook stats --merge --format jsonl {}",
                                  stats, table)) == scratch.out(stats));
  }
  CHECK(
      has(scratch.run("flipbook stats --merge samples/games.txt").err, "samples/games.txt:1: this is no JSON object"));
}

TEST_CASE("stats draws bars on a terminal, and a page in which names stay text", "[stats]") {
  const Scratch scratch;
  CHECK(has(scratch.run_on_terminal("flipbook stats samples/club.pgn").out, "████"));
  scratch.out("flipbook stats -o report.html", "<script>&x 64-0 Elm " + wipeout);
  const std::string page = scratch.read("report.html");
  for (const char* part : {"&lt;script&gt;&amp;x", "By opening", "class=\"board\""}) CHECK(has(page, part));
  for (const char* part : {"<script", "http"}) CHECK_FALSE(has(page, part));
}

TEST_CASE("each position of a deep tree has the rows of its own tree, and is listed once", "[stats]") {
  const Scratch scratch;
  // The fourth game reaches the third's position by another order, and the fifth in another orientation.
  scratch.write("a.txt", "f5d6c3d3c4f4\nf5d6c3d3c4f4\nf5d6c3d3c4b3\nf5d6c4d3c3f4\ne6f4c3c4d3d6\nf5f6\n");
  CHECK(scratch.out("flipbook stats a.txt --tree f5d6 --depth 4 --no-header --columns line,depth,games") ==
        "f5d6c3\t1\t4\nf5d6c3d3\t2\t4\nf5d6c3d3c4\t3\t4\nf5d6c3d3c4f4\t4\t4\nf5d6c3d3c4b3\t4\t1\n"
        "f5d6c4\t1\t1\nf5d6c4d3\t2\t1\nf5d6c4d3c3\t3\t1\n");
  CHECK(scratch.out("flipbook stats a.txt --depth 3 --min-games 2 --no-header --columns line") == "f5\nf5d6\nf5d6c3\n");
  const std::string stats =
      "flipbook stats samples/club.pgn --player ash --no-header --columns "
      "move,games,wins,mean_score,opening,as_white_wins";
  const std::vector<std::string> rows = split(scratch.out(stats + ",line --depth 60"));
  REQUIRE(rows.size() > 400);
  for (std::size_t i = 0; i < rows.size(); i += 29) {
    const std::size_t last = rows[i].rfind('\t');
    CHECK(has(scratch.out(stats + " --tree '" + rows[i].substr(last + 1, rows[i].size() - last - 3) + "'"),
              rows[i].substr(0, last) + '\n'));
  }
  CHECK(
      has(scratch.run("flipbook stats a.txt --depth 2 --format jsonl | flipbook stats --merge").err, "do not add up"));
}
