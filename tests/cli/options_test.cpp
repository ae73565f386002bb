// Options that no other test reaches.

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("the option --encoding names the text's encoding", "[options]") {
  const std::string game = "Black: \xc8\xe2\xe0\xed\nWhite: Ash\n" + wipeout + '\n';
  CHECK(Scratch().out("flipbook score --encoding cp1251 --no-header --columns black", game) == "Иван\n");
  CHECK(has(Scratch().run("flipbook check", game).out, "guessed-encoding"));
}

TEST_CASE("the filters by winner, round and date keep what they name", "[options]") {
  const Scratch scratch;
  const auto rows = [&](const std::string& filter, const std::string& column) {
    return scratch.out("flipbook score samples/club.pgn --no-header " + filter + " --columns " + column + " | sort -u");
  };
  CHECK(rows("--winner white", "winner") == "white\n");
  CHECK(rows("--round 2-3", "round") == "2\n3\n");
  CHECK(rows("--date 2026", "year") == "2026\n");
}

TEST_CASE("the options --theme, --paper and --delay change the picture", "[options]") {
  const Scratch scratch;
  scratch.out("flipbook show -m f5 --theme print -o print.svg && flipbook show -m f5 -o green.svg");
  CHECK(scratch.read("print.svg") != scratch.read("green.svg"));
  SKIP_UNLESS(scratch.run("flipbook show -m f5 -o a.png").code == 0 && has_program("pdfinfo"), "Cairo and pdfinfo");
  CHECK(has(scratch.out("flipbook show samples/games.txt --paper letter -o a.pdf && pdfinfo a.pdf"), "612 x 792"));
  scratch.out("flipbook show -m f5d6c3 --delay 1230 -o a.gif");
  const std::string gif = scratch.read("a.gif");
  CHECK(gif.at(gif.find("\x21\xf9\x04") + 4) == 123);
}

TEST_CASE("the option --depth sets how far perft counts", "[options]") {
  CHECK(has(Scratch().out("flipbook perft --depth 6"), "8200"));
}
