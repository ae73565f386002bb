#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("strangers who played the same game on another day are not merged", "[merge]") {
  const Scratch scratch;
  scratch.write("a.csv", "Event,Date,Black,White,Moves\nCup,2026-01-01,Ash,Birch," + sample_game(1));
  scratch.write("b.csv", "Event,Date,Black,White,Moves\nOpen,2026-09-09,Elm,Yew," + sample_game(1));
  CHECK(split(scratch.out("flipbook merge a.csv b.csv")).size() == 2);
}
