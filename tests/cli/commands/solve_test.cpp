#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("playing out the perfect line gives the theoretical score", "[solve]") {
  const Scratch scratch;
  for (int game = 1; game <= 6; ++game) {
    const auto cells =
        split(scratch.out("flipbook solve --empties 12 --no-header --columns line,best_move,winner,theoretical -m " +
                          sample_game(game)),
              '\t');
    CHECK(cells.at(0).starts_with(cells.at(1)));
    CHECK(scratch.out("flipbook score --strict --no-header --columns winner,black_score -m " +
                      sample_game(game).substr(0, 96) + cells[0]) == cells.at(2) + '\t' + cells.at(3));
    CHECK(scratch.out("flipbook solve --wld --empties 12 --no-header --columns winner -m " + sample_game(game)) ==
          cells[2] + '\n');
  }
}

TEST_CASE("the costs of the mistakes lead from the theoretical score to the real one", "[solve]") {
  const Scratch scratch;
  const auto number = [&](const std::string& command) {
    return std::stoi(scratch.out(command + " --no-header samples/club.pgn --game 2"));
  };
  int margin = 2 * number("flipbook solve --empties 12 --columns theoretical") - 64;
  for (const std::string& row : split(scratch.out("flipbook solve --empties 12 --mistakes --no-header --columns "
                                                  "colour,cost,played,best_move samples/club.pgn --game 2"))) {
    const auto cells = split(row, '\t');
    margin += std::stoi(cells.at(1)) * (cells[0] == "black" ? -1 : 1);
    CHECK((cells[1] == "0") == (cells.at(2) == cells.at(3)));
  }
  CHECK(margin == number("flipbook score --columns margin"));
}

TEST_CASE("convert --solve fills in what check --theoretical verifies", "[solve]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --game 1-3 --solve --empties 10 -o solved.wtb");
  CHECK(scratch.out("flipbook score solved.wtb --columns theoretical") ==
        scratch.out("flipbook solve samples/club.pgn --game 1-3 --empties 10 --columns theoretical"));
  scratch.out("flipbook check --theoretical solved.wtb");
  std::string bytes = scratch.read("solved.wtb");
  bytes[16 + 68 + 7] ^= 1;
  scratch.write("solved.wtb", bytes);
  const Ran ran = scratch.run("flipbook check --theoretical solved.wtb --format csv --no-header --columns game,code");
  CHECK(std::tie(ran.code, ran.out) == std::tuple(1, "2,theoretical-mismatch\n"));
  CHECK(scratch.out("flipbook convert samples/games.txt --game 1 --solve --empties 10 --to ggf | grep -o "
                    "'/-\\?[0-9]*.00]' | wc -l") == "10\n");
}

TEST_CASE("what cannot be solved is refused with the reason, and the rest is solved", "[solve]") {
  const Scratch scratch;
  const Ran ran = scratch.run(
      "flipbook solve --empties 6 --no-header --columns game,empties samples/server.ggf -m '' -m " + wipeout);
  CHECK(std::tie(ran.code, ran.out) == std::tuple(2, "1\t51\n1\t6\n4\t6\n"));
  for (const char* reason : {"60 empty squares, and the solver takes at most 32", "only 8x8 games", "never reaches 6"})
    CHECK(has(ran.err, reason));
  CHECK(has(scratch.run("flipbook solve --empties 40 -m f5").err, "from 0 to 32"));
}

TEST_CASE("an anti game is not solved as if it were a normal one", "[solve]") {
  const Ran ran = Scratch().run("flipbook solve --no-header", R"({"variant":"8a","moves":")" + wipeout + "\"}");
  CHECK(std::tie(ran.code, ran.out) == std::tuple(2, ""));
  CHECK(has(ran.err, "anti game"));
}

TEST_CASE("neither --hash nor -j changes what is solved", "[solve][pipeline]") {
  const Scratch scratch;
  const std::string solve = "flipbook solve samples/club.pgn --game 1-3 --empties 17 ";
  const std::string alone = scratch.out(solve + "-j1");
  for (const char* options : {"-j1 --hash 1", "-j2 --hash 1", "-j4 --hash 64"})
    CHECK(scratch.out(solve + options) == alone);
  for (const char* size : {"0", "65537", "big"}) {
    const Ran refused = scratch.run(solve + "--hash " + size);
    CHECK(refused.code == 2);
    CHECK(has(refused.err, "--hash"));
  }
}

TEST_CASE("the option --hash bounds the memory that solving takes", "[solve]") {
  SKIP_UNLESS(std::filesystem::exists("/usr/bin/time"), "GNU time");
  const Scratch scratch;
  const auto kibibytes = [&](const std::string& size) {
    scratch.out("/usr/bin/time -f %M -o peak flipbook solve samples/club.pgn --game 1-3 --empties 18 -j1 --hash " +
                size);
    return std::stoi(scratch.read("peak"));
  };
  CHECK(kibibytes("64") > kibibytes("1") + 16 * 1024);
}

TEST_CASE("a wrong recorded score is only a guess, and is not repeated", "[solve]") {
  const Scratch scratch;
  const std::string solve = "flipbook solve --empties 18 --no-header --columns theoretical,best_move";
  const std::string game = R"({"moves":")" + sample_game(1) + '"';
  const std::string right = scratch.out(solve, game + "}");
  for (const char* score : {"0", "33", "64"})
    CHECK(scratch.out(solve, game + R"(,"theoretical_empties":18,"theoretical":)" + score + "}") == right);
}

TEST_CASE("solve reads whatever positions writes", "[solve][positions]") {
  const Scratch scratch;
  const std::string values = " --no-header --columns to_move,value,best_move";
  const std::string expected = scratch.out("flipbook solve samples/club.pgn --empties 8" + values);
  for (const std::string form :
       {"tsv", "csv", "jsonl", "obf", "npy", "tsv --no-header", "csv --columns to_move,index,board"}) {
    INFO(form);
    CHECK(scratch.out("flipbook positions samples/club.pgn --empties 8 --format " + form + " | flipbook solve" +
                      values) == expected);
  }
  // As a spreadsheet saves it, with a column of the user's own.
  CHECK(scratch.out("flipbook positions samples/club.pgn --empties 8 --format csv | sed 's/,/;/g; s/$/;x/; "
                    "1s/.*/\\U&/; s/;black;/;X;/' | flipbook solve" +
                    values) == expected);
  CHECK(has(scratch.run("flipbook positions samples/club.pgn --to npy | head -c 1000 | flipbook check").out,
            "[truncated]"));
  CHECK(scratch.out("flipbook select --count " FLIPBOOK_SOURCE_DIR "/tests/released/files/positions.npy") == "4\n");
}

TEST_CASE("solve labels an array of positions row for row", "[solve][positions]") {
  const Scratch scratch;
  SKIP_UNLESS(scratch.run("/usr/bin/python3 -c 'import numpy'").code == 0, "NumPy");
  scratch.out("flipbook positions samples/club.pgn --game 3-6 --empties 0-7,50 --final -o a.npy");
  CHECK(has(scratch.run("flipbook solve a.npy -o b.npy").err, "the solver takes at most 32"));
  CHECK(scratch.out(R"py(/usr/bin/python3 -c "
import numpy
a, b = numpy.load('a.npy'), numpy.load('b.npy')
assert all((a[field] == b[field]).all() for field in a.dtype.names)
assert ((b['value'] == -128) == (b['empties'] == 50)).all()
print(*b['value'][b['empties'] < 50], sep='\n')")py") ==
        scratch.run("flipbook solve a.npy --no-header --columns value").out);
}
