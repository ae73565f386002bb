#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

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

TEST_CASE("positions can give the legal part of a faulty game, and the position after the last move", "[positions]") {
  const Scratch scratch;
  scratch.write("a.txt", "Ash 40-24 Birch f5d6a1\n" + wipeout + '\n');
  const auto rows = [&](const std::string& options) {
    return scratch.run("flipbook positions a.txt --no-header --columns index,move,to_move,played,margin " + options)
        .out;
  };
  CHECK(rows("--empties 59") == "1\t2\twhite\tf4\t-64\n");
  CHECK(rows("--game 1 --keep-invalid --final") == "0\t1\tblack\tf5\t\n0\t2\twhite\td6\t\n0\t3\tblack\t\t\n");
  CHECK(rows("--empties 51 --final") == "1\t10\twhite\t\t-64\n");
  CHECK(scratch.out("flipbook positions samples/club.pgn --final --no-header --columns played,board | grep -v '^[a-h]' "
                    "| cut -f 2") == scratch.out("flipbook score samples/club.pgn --no-header --columns board"));
  CHECK(has(scratch.run("flipbook positions -q a.txt").err, "left out 1 faulty game"));
}

TEST_CASE("index joins score, positions and solve, past faulty and filtered games and across files", "[positions]") {
  const Scratch scratch;
  const std::string input = " -q samples/faulty.txt samples/club.pgn --winner white ";
  const std::string scored = scratch.run("flipbook score --status ok,mismatch --no-header --columns index" + input).out;
  CHECK(split(scored).size() > 10);
  scratch.run("flipbook positions --empties 20 -o a.npy" + input);
  CHECK(scratch.out("flipbook convert a.npy --to jsonl | grep -o 'index\",\"value\":\"[0-9]*' | tr -dc '0-9\\n'") ==
        scored);
  CHECK(scratch.run("flipbook positions --empties 20 --no-header --columns index" + input).out == scored);
  CHECK(scratch.run("flipbook solve --empties 4 --no-header --columns index" + input).out == scored);
}
