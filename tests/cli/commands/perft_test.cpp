#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("the option --depth sets how far perft counts", "[perft]") {
  CHECK(has(Scratch().out("flipbook perft --depth 6"), "8200"));
}

TEST_CASE("perft and the version name what they measure", "[perft]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook perft 4") == "depth\tlines\n1\t4\n2\t12\n3\t56\n4\t244\n");
  CHECK(scratch.out("flipbook perft 1 -m f5 --plain --no-header") == "1\t3\n");
  CHECK(has(scratch.out("FLIPBOOK_SIMD=scalar flipbook --version"), "scalar"));
  CHECK(scratch.run("FLIPBOOK_SIMD=mmx flipbook --version").code == 2);
}
