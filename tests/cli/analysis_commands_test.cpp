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

TEST_CASE("positions gives the board before each move", "[positions]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook positions --empties 59 --no-header -m " + wipeout) ==
        "<moves>\t1\t2\t---------------------------OX------XX-------X-------------------\twhite\tf4\tf4 d6 "
        "f6\t59\t-64\n");
  const auto rows = [&](const std::string& options) {
    return split(scratch.out("flipbook positions --format obf -m f5d6 -m e6f4 " + options)).size();
  };
  CHECK(std::tuple(rows(""), rows("--unique"), rows("--unique --canonical"), rows("--symmetries"),
                   rows("--symmetries --unique")) == std::tuple(4U, 3U, 2U, 32U, 10U));
}

TEST_CASE("NumPy opens and maps what positions writes", "[positions]") {
  const Scratch scratch;
  SKIP_UNLESS(scratch.run("/usr/bin/python3 -c 'import numpy'").code == 0, "NumPy");
  scratch.out(
      "flipbook positions samples/club.pgn -o a.npy && flipbook positions samples/club.pgn --format npy | cmp - a.npy");
  CHECK(scratch.out(R"py(/usr/bin/python3 -c "
import numpy
for row in numpy.load('a.npy', mmap_mode='r'):
    board = ''.join('-XO'[(int(row['black']) >> i & 1) + 2 * (int(row['white']) >> i & 1)] for i in range(64))
    print(row['game'], board, row['empties'], row['margin'], sep='\t')")py") ==
        scratch.out("flipbook positions samples/club.pgn --no-header --columns game,board,empties,margin"));
}
