#include "formats/jobs/solving.h"

#include <thread>

#include "core/analysis/solver/crew.h"
#include "core/base/per_thread.h"
#include "formats/read/read_games.h"
#include "formats/system/system.h"

namespace flipbook {

/// A crew with its threads, which start when they are first wanted.
class SolverThreads {
 public:
  explicit SolverThreads(int cores) : crew_(cores, [this] { start_thread(); }) {}
  SolverThreads(const SolverThreads&) = delete;
  ~SolverThreads() {
    crew_.disband();
    for (std::thread& thread : threads_) thread.join();
  }

  SolverCrew& crew() { return crew_; }

 private:
  void start_thread() noexcept {
    try {
      os::move_to_another_core(threads_.emplace_back([this] { help(); }));
    } catch (const std::exception&) {
      // The solver does the work alone.
    }
  }

  void help() noexcept {
    try {
      crew_.help();
    } catch (const std::bad_alloc&) {
      // There is no room for a helper's tables, and it has not begun.
    }
  }

  SolverCrew crew_;
  std::vector<std::thread> threads_;
};

Solving Solving::for_reading(ReadOptions& reading) const {
  reading.games_per_task = 1;
  reading.counts_ahead = true;
  // Threads beyond the cores would only wait for each other.
  const int cores = std::min(reading.thread_count(), os::available_cores());
  return {empties, table_mebibytes, cores > 1 ? std::make_shared<SolverThreads>(cores) : nullptr};
}

Solver& Solving::solver() const {
  FLIPBOOK_PER_THREAD(own, std::optional<std::pair<std::size_t, Solver>>);
  if (!own || own->first != table_mebibytes)
    own.emplace(table_mebibytes, Solver(table_mebibytes << 20, os::prefer_large_pages));
  own->second.set_crew(helpers ? &helpers->crew() : nullptr);
  return own->second;
}

bool Solving::accepts(const Games& games, const Game& game, int empties, FindingList& findings) {
  if (!game.verdict.is_sound() || !game.record.is_played()) return false;
  const auto refusal = why_unsolvable(game, empties);
  if (refusal) findings.add(games, game, *refusal);
  return !refusal;
}

}  // namespace flipbook
