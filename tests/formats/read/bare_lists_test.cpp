#include "formats/read/bare_lists.h"

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook;

TEST_CASE("bare move lists are games on a line each, with nothing else", "[input]") {
  for (const char* lines : {"f5d6\n", "F5 D6 C3\ne6f4\n", "# ours\n\nf5d6\n"}) CHECK(are_bare_move_lists(lines));
  for (const char* lines : {"", "# ours\n", "Ash v Elm f5d6c3d3\n", "f5d6c3d3 33-31\n", "1. f5 d6\n", "f5 d6\nc3 f4\n",
                            "f5d6\nAsh v Elm\n", "{\"moves\":\"f5d6c3d3\"}\n", "Moves\nf5d6\n"}) {
    INFO(lines);
    CHECK_FALSE(are_bare_move_lists(lines));
  }
}

TEST_CASE("a slow pipe is read as a file is, or said not to be", "[input]") {
  const test::Scratch scratch;
  const auto slowly = [&](const std::string& first, const std::string& rest) {
    return scratch.run("{ echo '" + first + "'; sleep 0.7; cat; } | flipbook score --no-header --columns black,moves",
                       rest);
  };
  const test::Ran wrapped = slowly("1. e6 f4", "2. e3 f6\n3. g5 d6\n4. e7 f5\n5. c5\n");
  CHECK(std::tie(wrapped.code, wrapped.out) == std::tuple(0, "\t9\n"));
  // On a busy machine the program may start so late that it sees the whole text.
  const test::Ran below = slowly(test::wipeout, "Ash v Elm\n\n" + test::wipeout + "\nYew v Oak\n");
  CHECK((below.code == 2 ? test::has(below.err, "save it to a file") : below.out == "Ash\t9\nYew\t9\n"));
}
