// The library as a program uses it, through its front door.

#include "formats/flipbook/flipbook.h"
#include "formats/jobs/diff.h"
#include "formats/jobs/edit.h"
#include "formats/jobs/merge.h"
#include "formats/jobs/positions.h"
#include "formats/jobs/score.h"
#include "formats/jobs/select.h"
#include "formats/jobs/standings.h"
#include "formats/jobs/stats.h"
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

TEST_CASE("a job leaves its options as it found them", "[library]") {
  const test::Scratch scratch;
  const WriteOptions games{.path = scratch.path("out.jsonl")};
  const TableOptions table{.path = scratch.path("out.csv")};
  const std::string list = scratch.path("samples/tournament/results.ELO");
  const std::vector<std::function<void(Job&)>> jobs{
      [&](Job& job) { check_games(job, {.is_tournament = true, .results_path = list}); },
      [&](Job& job) { convert_games(job, {.output = games, .results_path = list}); },
      [&](Job& job) { repair_games(job, {.results_path = list, .output = games, .table = table}); },
      [&](Job& job) { select_games(job, {.is_unique = true, .output = games}); },
      [&](Job& job) { edit_games(job, {}, games); },
      [&](Job& job) { merge_collections(job, {.output = games}); },
      [&](Job& job) { diff_collections(job, table); },
      [&](Job& job) { score_games(job, table); },
      [&](Job& job) { write_positions(job, {.table = table}); },
      [&](Job& job) { write_statistics(job, {.table = table}); },
      [&](Job& job) { write_standings(job, {.results_path = list, .table = table}); },
  };
  const auto settings_of = [](const ReadOptions& all) {
    const InputOptions& input = all.input;
    return std::tuple(input.paths, input.moves_texts, input.format, input.block_bytes, input.memory_files.size(),
                      input.reads_results_lists, input.passed_over.size(), input.threads, input.stop,
                      all.filters.names_player(), all.filters.has_only({"player"}), all.review.scoring,
                      all.review.only_counts, all.threads, all.games_per_task, static_cast<bool>(all.amend));
  };
  ReadOptions options{
      .input = {.paths = {scratch.path("samples/sheets/round2.txt"), scratch.path("samples/sheets/round3.txt")}}};
  options.filters.keep("player", "Ash");
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    INFO(index);
    Job job(options);
    jobs[index](job);
    CHECK((settings_of(job.options()) == settings_of(options)));
  }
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
