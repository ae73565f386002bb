#include <functional>

#include "formats/stream/read_games.h"

namespace flipbook {
namespace {

class VisitingTask : public Task {
 public:
  explicit VisitingTask(const VisitGame& visit) : visit_(visit) {}

  void work(const Games& /*games*/, FindingList& /*findings*/) override {}
  void deliver(const Games& games, bool /*is_more_imminent*/) override {
    for (const Game game : games) visit_(games, game);
  }

 private:
  const VisitGame& visit_;
};

}  // namespace

TaskMaker visiting_tasks(const VisitGame& visit) {
  return [&visit] { return std::make_unique<VisitingTask>(visit); };
}

ReadResult for_each_game(const ReadOptions& options, Observer& observer, const VisitGame& visit) {
  return read_games(options, observer, visiting_tasks(visit));
}

void for_each_game(const std::string& path, const std::function<void(const Game&)>& visit) {
  for_each_game(InputOptions{.paths = {path}}, visit);
}

void for_each_game(InputOptions options, const std::function<void(const Game&)>& visit) {
  Observer observer;
  for_each_game({.input = std::move(options), .review = {.only_counts = true}, .threads = 1}, observer,
                [&](const Games& /*games*/, const Game& game) { visit(game); });
}

}  // namespace flipbook
