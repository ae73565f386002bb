#include "formats/jobs/check.h"

#include "core/tournament/event_checks.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/theoretical.h"

namespace flipbook {
namespace {

/// The checks that compare games, or the lines of a list.
class Comparisons {
 public:
  Comparisons(Job& job, const CheckOptions& options) : job_(job), options_(options) {}

  void add(const Games& games) {
    const bool is_list = games.source().reader->is_results_list();
    if (games.source().name != list_name_) finish_list();
    list_name_ = games.source().name;
    if (!is_list && !options_.is_tournament) return;
    if (is_list && list_.pairings().empty()) list_.reserve(games.size());
    for (const Game game : games) games_.expect(game.record);
    for (const Game game : games) {
      if (!is_list || !game.record.details->malformed)
        (is_list ? list_ : games_).add(game, games.origin_of(game.record));
    }
  }

  void finish() {
    finish_list();
    std::vector<PairingFinding> findings;
    find_repeated_games(games_, findings);
    find_other_spellings(games_, findings);
    // A list knows better what is missing, and a filter leaves games out on purpose.
    if (options_.results_path.empty() && job_.options().filters.has_only({"event", "year"}))
      find_missing_games(games_, findings);
    report_findings(job_, games_, findings);
  }

 private:
  void finish_list() {
    if (list_.pairings().empty()) return;
    const Event list = std::exchange(list_, {});
    std::vector<PairingFinding> findings;
    find_repeated_games(list, findings);
    if (job_.options().filters.empty()) find_wrong_totals(list, findings);
    report_findings(job_, list, findings);
  }

  Job& job_;
  const CheckOptions& options_;
  Event games_;
  Event list_;
  std::string list_name_;
};

class CheckTask : public Task {
 public:
  CheckTask(const CheckOptions& options, const OfficialResults* official, Comparisons& comparisons)
      : options_(options), official_(official), comparisons_(comparisons) {}

  void work(const Games& games, FindingList& found) override {
    if (!options_.checks_theoretical && official_ == nullptr) return;
    for (const Game game : games) {
      if (options_.checks_theoretical) check_theoretical(games, game, options_.solving, found);
      if (official_ != nullptr) official_->add_findings(games, game, found);
    }
  }

  void deliver(const Games& games, bool /*is_more_imminent*/) override { comparisons_.add(games); }

 private:
  const CheckOptions& options_;
  const OfficialResults* official_;
  Comparisons& comparisons_;
};

}  // namespace

void check_games(Job& job, const CheckOptions& settings) {
  ReadOptions reading = job.options();
  reading.review.lists_unfinished = reading.review.judges_lists = true;
  CheckOptions options = settings;
  if (options.checks_theoretical) options.solving = settings.solving.for_reading(reading);
  const auto official = OfficialResults::if_any(job, reading, options.results_path, {});
  Comparisons comparisons(job, options);
  job.read(reading, [&] { return std::make_unique<CheckTask>(options, official.get(), comparisons); });
  comparisons.finish();
  if (official) official->report_missing_sheets();
}

}  // namespace flipbook
