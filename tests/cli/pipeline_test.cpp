#include <fmt/format.h>

#include "tests/support/games.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace {

/// Enough games, sound and faulty, for many blocks.
void write_many_games(const Scratch& scratch) {
  std::string games;
  for (int i = 0; i < 6000; ++i)
    games += i % 997 == 0 ? "f5d6a1\n" : sample_game(i % 6 + 1).substr(0, i % 50 == 0 ? 100 : 120) + '\n';
  scratch.write("many.txt", games);
}

}  // namespace

TEST_CASE("the output is the same for any number of threads and any vector path", "[pipeline]") {
  const Scratch scratch;
  write_many_games(scratch);
  for (const std::string job : {"check", "score", "score --format table", "convert --to pgn", "stats --by length",
                                "select --unique", "select --sample 9 --sort moves", "positions --empties 3",
                                "solve --empties 4 --shard 1/40", "repair --game 1-1100 --budget 9999"}) {
    INFO(job);
    const Ran alone = scratch.run(fmt::format("FLIPBOOK_SIMD=scalar flipbook {} -j1 many.txt samples/club.pgn", job));
    const Ran together = scratch.run(fmt::format("flipbook {} -j19 many.txt samples/club.pgn", job));
    CHECK(alone.code <= 1);
    CHECK_FALSE(alone.out.empty());
    CHECK((std::tie(alone.code, alone.out, alone.err) == std::tie(together.code, together.out, together.err)));
  }
}

TEST_CASE("games and lines keep their numbers across blocks", "[pipeline]") {
  const Scratch scratch;
  write_many_games(scratch);
  CHECK(scratch
            .run("flipbook check -j4 many.txt --status illegal --game 4000- --format csv --no-header --columns "
                 "game,line,column")
            .out == "4986,4986,5\n5983,5983,5\n");
  CHECK(scratch.run("flipbook score samples/games.txt samples/server.ggf --shard 2/3 --no-header --columns game").out ==
        "2\n5\n2\n");
}

TEST_CASE("a pipe is answered as it arrives", "[pipeline]") {
  const Scratch scratch;
  CHECK(scratch.out(R"(coproc flipbook score --no-header --columns moves
for moves in f5d6 f5d6c3 f5d6c3d3; do
  echo $moves >&"${COPROC[1]}"
  read -r -t 60 row <&"${COPROC[0]}" && echo "$row"
done)") == "2\n3\n4\n");
}

TEST_CASE("a closed pipe ends the program quietly", "[pipeline]") {
  const Ran ran =
      Scratch().run("yes " + wipeout + " | timeout 60 flipbook score | head -n 1; echo \"${PIPESTATUS[1]}\"");
  CHECK(split(ran.out).back() == "141");
  CHECK(ran.err.empty());
}

TEST_CASE("a directory is walked in order, and its other files are skipped with one note", "[input]") {
  const Scratch scratch;
  for (const char* name : {"d/b.txt", "d/a/z.txt", "d/c"}) scratch.write(name, wipeout);
  scratch.write("d/README.md", "For example: " + wipeout);
  scratch.write("d/photo.jpg", std::string("\xff\xd8\0\0", 4));
  const Ran ran = scratch.run("flipbook score d --columns source --no-header");
  CHECK(std::tie(ran.code, ran.out) == std::tuple(0, "d/a/z.txt\nd/b.txt\nd/c\n"));
  CHECK(ran.err == "flipbook: note: skipped 2 files that hold no game records: d/README.md, d/photo.jpg\n");
}

TEST_CASE("compressed files and archives are read, on a pipe too", "[input]") {
  SKIP_UNLESS(has_program("zip") && has_program("zstd") && has_program("bzip2") && has_program("xz"),
              "zip, zstd, bzip2 and xz");
  const Scratch scratch;
  const std::string score = " flipbook score --columns black,white,transcript";
  const std::string expected = scratch.out(score + " samples/club.pgn");
  for (const std::string tool : {"gzip", "bzip2", "xz", "zstd"}) {
    INFO(tool);
    const std::string file = "club.ggf." + std::string(tool == "gzip"    ? "gz"
                                                       : tool == "bzip2" ? "bz2"
                                                       : tool == "xz"    ? "xz"
                                                                         : "zst");
    CHECK(scratch.out(tool + " <samples/club.pgn |" + score) == expected);
    CHECK(scratch.out(fmt::format("flipbook convert samples/club.pgn -o {0} && {1} -d <{0} |{2}", file, tool, score)) ==
          expected);
    CHECK(scratch.run(fmt::format("head -c -20 {} | flipbook check", file)).code == 2);
  }
  // The names come after the games in these archives.
  scratch.out(
      "flipbook convert samples/club.pgn --to wthor -o w && cd w && zip -q ../w.zip *.wtb WTHOR.* && tar czf ../w.tgz "
      "*.wtb WTHOR.* && zip -q ../outer.zip ../w.tgz");
  for (const std::string input : {" w.zip", " <w.tgz", " outer.zip"}) CHECK(scratch.out(score + input) == expected);
  CHECK(scratch.out("cat w.zip |" + score) == expected);
}

TEST_CASE("a packed file that is damaged at its start is not skipped as one without games", "[input]") {
  const Scratch scratch;
  scratch.write("d/a.txt", wipeout);
  scratch.out("echo Some notes | gzip >d/notes.txt.gz && cp d/a.txt d/plain.txt.gz");
  CHECK(scratch.run("flipbook check d").code == 0);
  const std::string rest = scratch.out("gzip <samples/club.pgn").substr(1);
  for (const std::string name : {"d/b.pgn.gz", "d/b.bz2", "d/b.zip"}) {
    for (const std::string& bytes : {"J" + rest, std::string(), std::string("\x1f\x8b")}) {
      scratch.write(name, bytes);
      const Ran ran = scratch.run("flipbook score d --columns source --no-header");
      CHECK(std::tie(ran.code, ran.out) == std::tuple(2, "d/a.txt\nd/plain.txt.gz\n"));
      CHECK(has(ran.err, name + ": this does not start as a ." + name.substr(name.rfind('.') + 1) + " file does"));
    }
    scratch.out("rm " + name);
  }
  scratch.out("head -c 3000000 /dev/zero | gzip | head -c -4 >d/b.pgn.gz");
  CHECK(has(scratch.run("flipbook check d").err, "d/b.pgn.gz: the compressed data is cut short"));
}

TEST_CASE("a folder of compressed files, some damaged, gives the same on any threads", "[input][pipeline]") {
  SKIP_UNLESS(has_program("zstd") && has_program("bzip2") && has_program("xz"), "zstd, bzip2 and xz");
  const Scratch scratch;
  write_many_games(scratch);
  // The second is more than the memory for unpacking ahead holds.
  scratch.out(
      "mkdir d && bzip2 -1 <many.txt >d/1.bz2 && for i in $(seq 13); do cat many.txt; done | zstd "
      ">d/2.zst; xz -0 <many.txt | head -c -30 >d/3.xz; gzip -1 <many.txt >d/4.gz && cp samples/club.pgn d/5.pgn && "
      "cat d/1.bz2 d/4.gz >d/6.bz2");
  const Ran alone = scratch.run("flipbook score d -j1 --columns source,game,black_score");
  const Ran shared = scratch.run("flipbook score d -j4 --columns source,game,black_score");
  CHECK((has(alone.err, "d/3.xz: the compressed data is cut short") && has(alone.out, "d/6.bz2\t12000\t")));
  CHECK((std::tie(alone.code, alone.out, alone.err) == std::tie(shared.code, shared.out, shared.err)));
}

TEST_CASE("compressed output is the same on any threads", "[output][pipeline]") {
  SKIP_UNLESS(has_program("zstd"), "zstd");
  const Scratch scratch;
  write_many_games(scratch);
  CHECK(scratch.out("for j in 1 3; do flipbook convert many.txt many.txt -q -j$j -o $j.ggf.zst; done; "
                    "cmp 1.ggf.zst 3.ggf.zst && zstd -d <3.ggf.zst | flipbook select --count -q") ==
        scratch.out("flipbook convert many.txt many.txt -q --to ggf | wc -l; true"));
}

TEST_CASE("a long gzip output is the same for any threads, and within a twentieth of gzip's size", "[output]") {
  const Scratch scratch;
  Random random(5);
  std::string games;
  for (int game = 0; game < 6000; ++game) games += text_of(random_game(random)) + '\n';
  scratch.write("games.txt", games);
  for (const std::string name : {"a.ggf", "a.pgn"}) {
    INFO(name);
    scratch.out(fmt::format(
        "for j in 1 3; do flipbook convert games.txt -j$j -o $j-{0}.gz; done; flipbook convert games.txt -o {0}; "
        "cmp 1-{0}.gz 3-{0}.gz && gzip -d <1-{0}.gz | cmp - {0}",
        name));
    const int ours = std::stoi(scratch.out("wc -c <1-" + name + ".gz"));
    CHECK(ours * 100L <= std::stoi(scratch.out("gzip <" + name + " | wc -c")) * 105L);
  }
}

TEST_CASE("a record that damage may have cut short is said to be left out", "[input]") {
  const Ran ran = Scratch().run("{ gzip <samples/club.pgn; printf junk; } | flipbook select --count");
  CHECK((ran.out == "29\n" && has(ran.err, "is left out")));
}

TEST_CASE("a wrong gzip checksum is reported", "[input]") {
  const Ran ran = Scratch().run("{ gzip <samples/games.txt | head -c -8; printf 12345678; } | flipbook check");
  CHECK(ran.code == 2);
  CHECK(has(ran.err, "damaged"));
}

TEST_CASE("a job that has run for half a second shows its progress on a terminal", "[progress]") {
  CHECK(has(Scratch().run_on_terminal("{ echo f5d6; sleep 2; } | flipbook score >/dev/null").out, " in 0:0"));
}

TEST_CASE("show --solve gives the time left within its one game", "[progress]") {
  // No machine solves so much in that time.
  const std::string command =
      "timeout --foreground 2 flipbook show samples/club.pgn --game 2 --solve --empties 30 -o a.html";
  CHECK(has(Scratch().run_on_terminal(command).out, " left"));
}

TEST_CASE("a pipe that is read twice goes through a scratch file", "[input]") {
  const Scratch scratch;
  scratch.write("list.csv", "black,white,result\nAsh,Birch,64-0\n");
  scratch.out("{ yes '' | head -c 300000; printf 'Ash 64-0 Birch\\ne6f4e3f6g5d6e7f5c5\\n'; } >game.txt || true");
  scratch.out("cat game.txt | flipbook check --from text --results list.csv");
  CHECK(has(scratch.run("cat game.txt | TMPDIR=none flipbook check --from text --results list.csv").err, "scratch"));
}
