// The library as a program uses it, through its front door.

#include "formats/flipbook/flipbook.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

namespace library_test {

using namespace flipbook;

namespace {

ReadOptions many_games(int threads) {
  std::string text;
  for (int game = 0; game < 2000; ++game) text += test::wipeout + '\n';
  return {.input = {.moves_texts = {text}, .block_bytes = 1024}, .threads = threads};
}

}  // namespace

TEST_CASE("games come in order from memory, on one thread or many", "[pipeline]") {
  for (const int threads : {1, 4}) {
    Job job(many_games(threads));
    std::uint64_t in_order = 0;
    job.for_each([&](const Games&, const Game& game) { in_order += game.record.number == in_order + 1 ? 1 : 0; });
    CHECK(in_order == 2000);
  }
}

TEST_CASE("what a caller throws reaches it, and a job can be cancelled", "[pipeline]") {
  Job job(many_games(4));
  CHECK_THROWS_AS(job.for_each([](const Games&, const Game&) { throw std::range_error("mine"); }), std::range_error);
  CHECK_THROWS_AS(job.for_each([&](const Games&, const Game&) { job.observer().should_stop = true; }), Cancelled);
  Job missing({.input = {.paths = {"no such file"}}});
  CHECK_THROWS_AS(check_games(missing), Failure);
}

TEST_CASE("a record outlives its reading, is changed, and is written as WTHOR", "[library]") {
  const test::Scratch scratch;
  OwnedRecord kept;
  Job({.input = {.moves_texts = {"Ash v Birch " + test::wipeout}}}).for_each([&](const Games&, const Game& game) {
    kept = OwnedRecord(game.record);
  });
  kept.set(Field::white, "Elm");
  GameFile file({.path = scratch.path("WTH_2026.wtb")});
  file.add(*kept);
  CHECK_FALSE(scratch.has("WTH_2026.wtb"));
  file.commit();
  CHECK(scratch.out("flipbook score WTH_2026.wtb --no-header --columns black,white,moves") == "Ash\tElm\t9\n");
}

}  // namespace library_test
