#include "formats/jobs/edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/wording.h"
#include "core/replay/replay.h"

namespace flipbook {
namespace {

struct EditRun {
  const RecordEdit& edit;
  Filters filters;
  GameWriter writer;
  Scoring scoring;
  std::uint64_t changed = 0;
  std::uint64_t most_games_in_a_file = 0;
  std::vector<bool> used_renamings;
};

bool has_same_header(const Record& a, const Record& b) {
  const auto same_tag = [](const Tag& x, const Tag& y) { return x.name == y.name && x.value == y.value; };
  const auto same_note = [](const Note& x, const Note& y) {
    return std::tie(x.evaluation, x.seconds, x.comment, x.variations, x.markup) ==
           std::tie(y.evaluation, y.seconds, y.comment, y.variations, y.markup);
  };
  return a.fields == b.fields && a.result == b.result && a.theoretical == b.theoretical &&
         (a.details == b.details ||
          (a.details->fields == b.details->fields && std::ranges::equal(a.details->tags, b.details->tags, same_tag) &&
           std::ranges::equal(a.details->notes, b.details->notes, same_note)));
}

class EditTask : public Task {
 public:
  explicit EditTask(EditRun& run) : run_(run), used_renamings_(run.edit.renaming.rows().size()) {}

  void work(const Games& games, FindingList& found) override {
    records_.assign(games.records().begin(), games.records().end());
    verdicts_.assign(games.verdicts().begin(), games.verdicts().end());
    pick(games);
    for (std::size_t i = 0; i < records_.size(); ++i) {
      if (!is_picked_[i]) continue;
      records_[i] = run_.edit.apply(games[i].record, written_.scratch);
      if (!used_renamings_.empty()) review_renaming(games, games[i], records_[i], found);
      changed_ += has_same_header(records_[i], games[i].record) ? 0 : 1;
    }
    if (run_.edit.changes_verdict()) replay(records_, verdicts_, run_.scoring);
    for (std::size_t i = 0; i < records_.size(); ++i) {
      const Game game{records_[i], verdicts_[i]};
      if (game.verdict.has_error() && !games[i].verdict.has_error()) {
        for (const Finding& finding : findings_of(game, run_.scoring)) found.add(games, game, finding);
      }
      run_.writer.add(games, game, written_, found);
    }
  }

  void deliver(const Games& games, bool /*is_more_imminent*/) override {
    run_.writer.deliver(written_);
    if (games.size() > 0)
      run_.most_games_in_a_file = std::max(run_.most_games_in_a_file, games.records().back().number);
  }
  void finish() override {
    run_.changed += changed_;
    for (std::size_t row = 0; row < used_renamings_.size(); ++row) {
      if (used_renamings_[row]) run_.used_renamings[row] = true;
    }
  }

 private:
  void review_renaming(const Games& games, const Game& game, const Record& renamed, FindingList& found) {
    const Record& record = game.record;
    for (const Colour side : both_colours) run_.edit.renaming.mark_rows(record.player(side), used_renamings_);
    if (renamed[Field::black] != renamed[Field::white] || record[Field::black] == record[Field::white]) return;
    found.add(games, game,
              {Fault::name_spelling, Severity::warning,
               "both players become " + quoted_briefly(renamed[Field::black]) + ", so the table joins two people"});
  }

  void pick(const Games& games) {
    is_picked_.assign(games.size(), run_.filters.empty());
    if (run_.filters.empty() || games.size() == 0) return;
    const std::uint64_t first = games[0].record.number;
    std::vector<Record> kept = records_;
    run_.filters.before_replay(kept, games.source().name, games.index_of(games[0].record));
    std::vector<Verdict> verdicts;
    verdicts.reserve(kept.size());
    for (const Record& record : kept) verdicts.push_back(verdicts_[static_cast<std::size_t>(record.number - first)]);
    run_.filters.after_replay(kept, verdicts, games.source().name);
    for (const Record& record : kept) is_picked_[static_cast<std::size_t>(record.number - first)] = true;
  }

  EditRun& run_;
  std::vector<Record> records_;
  std::vector<Verdict> verdicts_;
  std::vector<bool> is_picked_;
  WrittenGames written_;
  std::vector<bool> used_renamings_;
  std::uint64_t changed_ = 0;
};

void note_unused_renamings(Job& job, const EditRun& run) {
  const auto first = std::ranges::find(run.used_renamings, false);
  if (first == run.used_renamings.end()) return;
  const Renaming::Row& row = run.edit.renaming.rows()[static_cast<std::size_t>(first - run.used_renamings.begin())];
  const auto others = static_cast<std::uint64_t>(std::count(first + 1, run.used_renamings.end(), false));
  job.note(fmt::format("{}: no player is called {}{}", row.place, quoted_briefly(row.name),
                       others == 0 ? "" : fmt::format("; the same goes for {}", counted(others, "later row"))));
}

}  // namespace

std::uint64_t edit_games(Job& job, const RecordEdit& edit, WriteOptions output) {
  output.keeps_invalid = output.keeps_all = output.keeps_captions = output.writes_unfiltered = true;
  ReadOptions reading = job.options();
  EditRun run{edit, std::exchange(reading.filters, {}), GameWriter(job, std::move(output)),
              job.options().review.scoring};
  run.used_renamings.resize(edit.renaming.rows().size());
  job.read(reading, [&] { return std::make_unique<EditTask>(run); });
  if (const auto missing = run.filters.missing_game(run.most_games_in_a_file))
    throw UsageError("there is no game " + std::to_string(*missing));
  run.writer.finish();
  note_unused_renamings(job, run);
  return run.changed;
}

}  // namespace flipbook
