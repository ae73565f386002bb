#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("a mistyped name gets a suggestion, and each command's help ends with examples", "[help]") {
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook chekc").err, "did you mean check?"));
  CHECK(has(scratch.run("flipbook score --colums black").err, "did you mean --column or --columns?"));
  CHECK(has(scratch.run("flipbook score --columns blak -m f5").err, "did you mean black?"));
  CHECK(has(scratch.run("flipbook select --opening tigre -m f5").err, "did you mean Tiger?"));
  CHECK(has(scratch.run("flipbook select --sort yaer -m f5").err, "did you mean year?"));
  CHECK(has(scratch.run_on_terminal("flipbook score").out, "Usage: flipbook score"));
  for (const char* command :
       {"check", "score", "convert", "repair", "show", "stats", "select", "positions", "solve", "perft", "formats"}) {
    CHECK(
        has(scratch.out(fmt::format("flipbook {} --help", command)), fmt::format("Examples:\n  flipbook {}", command)));
  }
}
