#include "formats/jobs/check.h"

#include "formats/jobs/theoretical.h"
#include "formats/jobs/tournament.h"

namespace flipbook {
namespace {

class CheckTask : public Task {
 public:
  CheckTask(const CheckOptions& options, Tournament& tournament) : options_(options), tournament_(tournament) {}

  void work(const Games& games, FindingList& found) override {
    if (!options_.checks_theoretical) return;
    for (const Game game : games) check_theoretical(games, game, options_.solving, found);
  }

  void deliver(const Games& games, bool /*is_more_imminent*/) override {
    if (!options_.is_tournament) return;
    for (const Game game : games) tournament_.add({Tournament::entry_for(games, game)});
  }

 private:
  const CheckOptions& options_;
  Tournament& tournament_;
};

}  // namespace

void check_games(Job& job, const CheckOptions& options) {
  Tournament tournament;
  job.options().review.lists_unfinished = true;
  job.options().games_per_task = options.checks_theoretical ? 1 : 0;
  job.read([&] { return std::make_unique<CheckTask>(options, tournament); });
  FindingList found(job.options().review);
  tournament.check([&](PlacedFinding finding) {
    found.add(std::move(finding));
    job.report(found);
  });
}

}  // namespace flipbook
