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

TEST_CASE("a spreadsheet in place keeps its other columns", "[guard]") {
  const Scratch scratch;
  scratch.write("a.csv", "Black,White,Referee,Moves\nAsh,Birch,Yew,e6f4e3f6g5d6e7f5c5\n");
  scratch.out("flipbook edit a.csv --set white=Elm -o a.csv");
  CHECK(scratch.read("a.csv") == "Black,White,Referee,Moves\nAsh,Elm,Yew,e6f4e3f6g5d6e7f5c5\n");
}

TEST_CASE("a job with no game to write replaces no file that has some", "[guard]") {
  for (const std::string job : {"select samples/club.pgn --player nobody", "convert </dev/null", "score </dev/null"}) {
    INFO(job);
    const Scratch scratch;
    const std::string before = scratch.out("flipbook convert samples/club.pgn -o a.csv; cat a.csv");
    const Ran ran = scratch.run("flipbook " + job + " -o a.csv");
    CHECK((ran.code == 2 && has(ran.err, "there is no game to write, and a.csv has some")));
    CHECK(scratch.read("a.csv") == before);
  }
}

TEST_CASE("the rejects of earlier runs stay, and none comes twice", "[guard]") {
  const Scratch scratch;
  for (const char* moves : {"f5a1\n", "f5\n", "f5b1\nf5a1\n"}) scratch.run("flipbook convert --rejects bad.txt", moves);
  CHECK(scratch.read("bad.txt") == "f5a1\nf5b1\n");
}

TEST_CASE("a WTHOR file is guarded as a directory is, and gives no game another year", "[guard][wthor]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --to wthor -o w/; cp -r w before");
  for (const std::string inputs : {"samples/club.pgn --game 1", "w/WTH_2026.wtb w/WTH_2025.wtb"}) {
    CHECK(scratch.run("flipbook convert -o w/WTH_2025.wtb " + inputs).code == 2);
    scratch.out("diff -r before w");
  }
  CHECK(scratch.out("flipbook convert w -o all.wtb; flipbook score all.wtb --no-header --columns year | uniq") == "\n");
}

TEST_CASE("a game that moves to another year leaves its old file", "[guard][wthor]") {
  for (const std::string input : {"w", "w/WTH_2025.wtb"}) {
    const Scratch scratch;
    scratch.out("flipbook convert samples/club.pgn --to wthor -o w/");
    scratch.out("flipbook edit " + input + " --year 2025 --set date=2024 --to wthor -o w/");
    CHECK(scratch.out("flipbook score w --no-header --columns year | uniq -c | xargs") == "15 2024 15 2026\n");
  }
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
