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
