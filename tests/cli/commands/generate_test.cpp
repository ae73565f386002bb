#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("a seed gives the same games for ever, on any path and any number of threads", "[generate][pipeline]") {
  const Scratch scratch;
  CHECK(scratch.out("flipbook generate 2 --seed 7 --length 8") == "d3c3e6e3b2c5f3f2\nf5f6e6d6c5f4f7b4\n");
  const std::string games = scratch.out("flipbook generate 3000 --seed 7 -j1");
  CHECK(scratch.out("FLIPBOOK_SIMD=scalar flipbook generate 3000 --seed 7 -j5") == games);
  CHECK(games.starts_with(scratch.out("flipbook generate 10 --seed 7")));
  CHECK(scratch.out("flipbook select --unique --status ok --count",
                    games + scratch.out("flipbook generate 3000 --seed 8")) == "6000\n");
  CHECK(scratch.out("flipbook generate 3000 --seed 7 --shard 2/3") ==
        scratch.out("flipbook select --shard 2/3 --to text", games));
}

TEST_CASE("random games go on from each legal game of the input, and take none of its names", "[generate]") {
  const Scratch scratch;
  scratch.write("starts.txt", "Ash 40-24 Birch f5d6c3\nf5f5\ne6f4\n");
  const Ran ran = scratch.run("flipbook generate 2 starts.txt --to jsonl -o a.jsonl");
  CHECK((ran.code == 1 && has(ran.err, "[occupied]")));
  CHECK(scratch.out("flipbook score a.jsonl --no-header --columns black,status,transcript | cut -c -8") ==
        "\tok\tf5d6\n\tok\tf5d6\n\tok\te6f4\n\tok\te6f4\n");
  CHECK(scratch.out("flipbook generate 2 starts.txt --game 3") == scratch.out("flipbook convert a.jsonl --game 3-4"));
  CHECK(scratch.out("flipbook generate 1 -m f5d6c3 --length 2") == "f5d6\n");
  CHECK(scratch.run("flipbook generate 2 starts.txt -o starts.txt").code == 2);
  CHECK(scratch.out("flipbook generate 2 -m '(;GM[Othello]TY[10];)' --to ggf | flipbook score --no-header --columns "
                    "size,status") == "10\tok\n10\tok\n");
}

TEST_CASE("a start that gives no random games is never left out in silence", "[generate]") {
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook generate 2 -q -m f5 -m f5f5").err, "left out 1 faulty start"));
  scratch.write("list.csv", "Round,Black,White,Result\n1,Anna Ash,Bea Birch,60-4\n");
  CHECK(has(scratch.run("flipbook generate 2 list.csv").err, "left out 1 result without a game"));
  CHECK(scratch.run("flipbook generate 2 -q -m f5").err.empty());
}

TEST_CASE("generate wants a count, and reads no standard input unasked", "[generate]") {
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook generate").err, "say how many games"));
  CHECK(scratch.run("flipbook generate many").code == 2);
  CHECK(split(scratch.out("flipbook generate 1", "f5\nf5\n")).size() == 1);
  CHECK(split(scratch.out("flipbook generate 1 -", "f5\nf5\n")).size() == 2);
  CHECK(scratch.out("flipbook generate 0").empty());
}
