// The real files beside the project, against figures that another program computed.

#include <fmt/format.h>

#include "tests/support/paths.h"
#include "tests/support/shell.h"

using namespace flipbook::test;

TEST_ON_EACH_PATH(wthor_totals, "each WTHOR file has its known totals", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  const std::string path(flipbook::to_string(flipbook::active_simd()));
  CHECK(scratch.out("cd $shared/data/wthor; FLIPBOOK_SIMD=" + path +
                    R"( flipbook score *.wtb --no-header --columns source,moves,passes,status,black_discs,white_discs |
awk -v OFS='\t' '{ g[$1]++; m[$1] += $2; p[$1] += $3; u[$1] += $4 != "ok"; b[$1] += $5; w[$1] += $6 } END { for (f in g) print f, g[f], m[f], p[f], u[f], b[f], w[f] }' | sort)") ==
        scratch.out("grep wtb $shared/data/wthor-expected.tsv | sort"));
}

TEST_CASE("every real file gives its stated result, with no flag", "[shared]") {
  NEEDS_SHARED_DATA();
  const std::string year_1981 = "153 games: 150 ok, 3 unfinished; 9055 moves, 299 passes";
  const std::vector<std::pair<std::string, std::string>> results{
      {"wthor", "124106 games: 123673 ok, 433 unfinished; 7426780 moves, 138538 passes"},
      {"pgn/WTH_1977.pgn", "12 games: 12 ok; 719 moves, 17 passes"},
      {"pgn/WTHOR-1977.pgn", "12 games: 12 ok; 719 moves, 17 passes"},
      {"pgn/WTH_1981.pgn", year_1981},
      {"edax/1981.ggf", year_1981},
      {"edax/1981.pgn", year_1981},
      {"edax/1981.sgf", year_1981},
      {"edax/1981.txt", year_1981},
      {"pgn/WTHOR-1985.pgn", "954 games: 946 ok, 8 unfinished; 57062 moves, 1207 passes"},
      {"pgn/WTH_2007.pgn", "2478 games: 2478 ok; 148349 moves, 3346 passes"},
      {"ggf/TestGames.ggf", "12 games: 12 ok; 720 moves, 5 passes"},
      {"ggf/test2.ggf", "3 games: 3 ok; 116 moves, 1 pass"},
      {"nboard/test.WTB", "1 game: 1 ok; 60 moves, 0 passes"},
      {"csv/eothello.csv", "10000 games: 10000 ok; 598526 moves, 13630 passes"},
      {"text/xot-large.txt", "10784 games: 10784 unfinished; 86272 moves, 0 passes"}};
  for (const auto& [file, result] : results) {
    INFO(file);
    CHECK(Scratch().out("flipbook check -q $shared/data/" + file).starts_with(result + "; 0 errors"));
  }
}

TEST_CASE("every case gives its expected rows, with no flag", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  const std::vector<std::string> expected = split(read_file(shared_path("cases/expected.tsv")));
  const std::vector<std::string> rows =
      split(scratch
                .run("cd $shared/cases; flipbook score $(tail -n +2 expected.tsv | cut -f1 | uniq) --columns "
                     "source,game,black,white,status,moves,passes,black_discs,white_discs")
                .out);
  REQUIRE(rows.size() == expected.size());
  for (std::size_t i = 1; i < rows.size(); ++i) {
    INFO(rows[i] << '\n' << expected[i]);
    const std::vector<std::string> wanted = split(expected[i], '\t');
    const std::vector<std::string> found = split(rows[i], '\t');
    CHECK(std::equal(wanted.begin(), wanted.end(), found.begin(), found.end(),
                     [](const std::string& a, const std::string& b) { return a == "*" || a == b; }));
  }
}

TEST_CASE("the archive comes back byte for byte from each format that holds it", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  for (const std::string format : {"ggf", "xml", "pgn", "sgf", "jsonl", "csv", "wthor"}) {
    INFO(format);
    const std::string source =
        format == "wthor"
            ? "flipbook convert $shared/data/wthor"
            : fmt::format("flipbook convert $shared/data/wthor --lossless --to {} | flipbook convert", format);
    CHECK(scratch.out(
              fmt::format("mkdir {0} && cp $shared/data/wthor/WTHOR.* {0} && {1} --lossless --to wthor -o {0} && "
                          "for file in $shared/data/wthor/*; do cmp -i 4 $file {0}/${{file##*/}} && echo; done | wc -l",
                          format, source)) == "46\n");
  }
}

TEST_CASE("the archive's statistics and searches have their known figures", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  const std::string results =
      " $shared/data/wthor --no-header --columns black_wins,white_wins,draws,wipeouts,ended_with_empties";
  CHECK(scratch.out("flipbook stats" + results) == "56152\t60603\t7351\t958\t5652\n");
  CHECK(scratch.out("flipbook stats --status ok" + results) == "55933\t60394\t7346\t958\t5652\n");
  CHECK(scratch.out("flipbook select $shared/data/wthor --unique --count") == "124067\n");
  CHECK(scratch.out("flipbook select $shared/data/wthor --through f5d6c3d3c4 --count") == "45818\n");
  CHECK(scratch.out("flipbook convert $shared/data/wthor | grep -c ^f5d6c3d3c4") == "38579\n");
  CHECK(scratch.out("flipbook perft 11 --no-header --columns lines | tail -n 2") == "24571284\n212258800\n");
}

TEST_CASE("the quick test positions and an archive game solve to their published values", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  CHECK(scratch.out("flipbook solve $shared/data/obf/fforum-1-19.obf --no-header --columns value") ==
        scratch.out("cut -d';' -f2 $shared/data/obf/fforum-1-19.obf | cut -d: -f2 | tr -d + | grep ."));
  CHECK(has(scratch.out("flipbook check --theoretical $shared/data/wthor/WTH_1977.wtb --game 2"), "0 errors"));
}
