#include "formats/jobs/repair.h"

#include "core/analysis/correction.h"
#include "core/replay/replay.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/table_file.h"
#include "formats/reports/repair_text.h"

namespace flipbook {
namespace {

struct RepairRun {
  const RepairJobOptions& options;
  Scoring scoring;
  std::unique_ptr<OfficialResults> official;
  std::optional<TableFile<SuggestionRow>> table;
  std::optional<GameWriter> writer;
  RepairSummary summary;
};

class RepairTask : public Task {
 public:
  explicit RepairTask(RepairRun& run) : run_(run) {}

  void work(const Games& games, FindingList& found) override {
    for (const Game game : games) {
      const bool is_faulty = needs_repair(game) || (run_.official && run_.official->differs(games, game));
      const Repair repair = is_faulty && why_beyond_repair(game).empty() ? search(games, game) : Repair{};
      if (run_.official) run_.official->add_findings(games, game, found);
      if (is_faulty) report(games, game, repair, found);
      if (run_.writer) write(*run_.writer, games, game, repair, found);
    }
  }

  void deliver(const Games& /*games*/, bool /*is_more_imminent*/) override {
    if (run_.table) (*run_.table)->add(rows_.view());
    rows_.clear();
    if (run_.writer) run_.writer->deliver(written_);
  }

  void finish() override {
    run_.summary.faulty += summary_.faulty;
    run_.summary.clear += summary_.clear;
    run_.summary.errors_left += summary_.errors_left;
  }

 private:
  Repair search(const Games& games, const Game& game) const {
    const std::optional<OfficialOutcome> listed = run_.official ? run_.official->result_of(games, game) : std::nullopt;
    return listed ? repair_game(game, *listed, run_.options.search, run_.scoring)
                  : repair_game(game, run_.options.search, run_.scoring);
  }

  void report(const Games& games, const Game& game, const Repair& repair, FindingList& found) {
    ++summary_.faulty;
    summary_.clear += repair.clear ? 1 : 0;
    summary_.errors_left += (game.verdict.has_error() || !needs_repair(game)) && !repair.clear ? 1 : 0;
    if (!run_.table)
      return found.add_sequel(game, repair_text(game, repair, run_.writer.has_value(), run_.options.palette));
    for (std::size_t rank = 0; rank < repair.suggestions.size(); ++rank)
      (*run_.table)->write({games.source().name, game.record.number, repair, rank}, rows_);
  }

  void write(const GameWriter& writer, const Games& games, const Game& game, const Repair& repair, FindingList& found) {
    RecordBuilder builder(written_.scratch);
    const Record& record = repair.clear ? corrected(game.record, repair.suggestions[0], builder) : game.record;
    const Verdict verdict = &record == &game.record ? game.verdict : replay_one(record);
    writer.add(games, {record, verdict}, written_, found);
  }

  RepairRun& run_;
  Buffer rows_;
  WrittenGames written_;
  RepairSummary summary_;
};

}  // namespace

RepairSummary repair_games(Job& job, const RepairJobOptions& options) {
  RepairRun run{options, job.options().review.scoring};
  ReadOptions reading = job.options();
  run.official = OfficialResults::if_any(job, reading, options.results_path, {});
  if (options.table) run.table.emplace(job, suggestion_columns(), *options.table);
  if (options.output) {
    WriteOptions output = *options.output;
    output.keeps_invalid = output.keeps_captions = true;
    run.writer.emplace(job, output);
  }
  reading.review.suggests_repair = false;
  reading.review.lists_unfinished = true;
  reading.games_per_task = 4;
  job.read(reading, [&] { return std::make_unique<RepairTask>(run); });
  if (run.table) run.table->finish();
  if (run.writer) run.writer->finish();
  return run.summary;
}

}  // namespace flipbook
