// No way of naming an output may cost an input.

#include "tests/support/shell.h"

using namespace flipbook::test;

TEST_CASE("an output that is an input under another name is refused", "[guard]") {
  for (const std::string command :
       {"flipbook score a.pgn -o ./a.pgn", "ln -s a.pgn b.tsv; flipbook score a.pgn -o b.tsv",
        "ln a.pgn b.tsv; flipbook score a.pgn -o b.tsv", "flipbook convert a.pgn --to pgn >>a.pgn",
        "flipbook convert --rejects a.pgn <a.pgn", "flipbook convert samples/faulty.txt --rejects a.pgn >>a.pgn",
        "flipbook check samples/games.txt --results a.pgn -o a.pgn"}) {
    INFO(command);
    const Scratch scratch;
    scratch.out("cp samples/club.pgn a.pgn");
    CHECK(scratch.run(command).code == 2);
    CHECK(scratch.read("a.pgn") == scratch.read("samples/club.pgn"));
  }
}

TEST_CASE("splitting never overwrites an input", "[guard]") {
  const Scratch scratch;
  scratch.out("mkdir d; cp samples/club.pgn d/2025.pgn");
  CHECK(scratch.run("flipbook select d/2025.pgn --split-by year --to pgn -o d/").code == 2);
  CHECK(scratch.read("d/2025.pgn") == scratch.read("samples/club.pgn"));
}

TEST_CASE("an output in an input directory is not read back", "[guard]") {
  const Scratch scratch;
  scratch.out("mkdir d; cp samples/club.pgn d; flipbook convert d --to pgn >d/z.pgn");
  CHECK(scratch.out("flipbook select d/z.pgn --count") == "30\n");
}

TEST_CASE("a spreadsheet in place keeps its other columns, or is left alone", "[guard]") {
  const Scratch scratch;
  scratch.write("a.csv", "Black,White,Referee,Moves\nAsh,Birch,Yew,e6f4e3f6g5d6e7f5c5\n");
  scratch.run("flipbook edit a.csv --set round=2 -o a.csv");
  CHECK(has(scratch.read("a.csv"), "Yew"));
}

TEST_CASE("two writers of one WTHOR directory keep each game's players", "[guard]") {
  for (int trial = 0; trial < 4; ++trial) {
    const Scratch scratch;
    scratch.out(
        "mkdir w; flipbook edit samples/club.pgn --set black=Oak --set white=Yew | flipbook select --year 2025 -o "
        "a.pgn;"
        "flipbook select samples/club.pgn --year 2026 -o b.pgn;"
        "for f in a b; do flipbook convert $f.pgn --to wthor -o w/ & done; wait");
    const std::string columns = " --columns black,white";
    CHECK(scratch.out("flipbook score w" + columns) == scratch.out("flipbook score a.pgn b.pgn" + columns));
  }
}

TEST_CASE("a year's file keeps the letter case of its name", "[guard]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --to wthor -o w/; mv w/WTH_2025.wtb w/WTH_2025.WTB");
  scratch.out("flipbook convert w --to wthor -o w/");
  CHECK(scratch.out("flipbook select w --count") == "30\n");
}

TEST_CASE("a zstd output has a checksum", "[guard]") {
  SKIP_UNLESS(has_program("zstd"), "zstd");
  CHECK(has(Scratch().out("flipbook convert samples/club.pgn -o a.pgn.zst && zstd -l a.pgn.zst"), "XXH64"));
}
