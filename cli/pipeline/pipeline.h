#pragma once

// Reads, parses, filters and replays the games on all cores, and hands the results over in the input's order.

#include <functional>
#include <memory>

#include "cli/pipeline/filters.h"
#include "cli/pipeline/games.h"

namespace flipbook::cli {

/// A command's work on some games. A task is used again and again, by one thread at a time.
class Task {
 public:
  virtual ~Task() = default;
  /// Runs on any thread, beside other tasks.
  virtual void work(const Games& games) = 0;
  /// Follows each `work`, alone and in the input's order, while the games are still valid.
  /// `is_more_imminent` is false if a user may be waiting to see this before the next comes.
  virtual void deliver(bool is_more_imminent) = 0;
  /// Runs once at the end, alone: the place to add up what each task has gathered.
  virtual void finish() {}
};

using TaskMaker = std::function<std::unique_ptr<Task>()>;

struct PipelineOptions {
  InputOptions input;
  const Filters* filters = nullptr;
  Scoring scoring = Scoring::either;
  int jobs = 1;
  /// For slow work, the games in a task; 0 gives each task a whole block.
  std::size_t games_per_task = 0;
  bool shows_progress = true;
};

struct PipelineResult {
  /// Some input could not be read; the user has been told.
  bool has_failed = false;
  /// Before any filter.
  std::uint64_t games_read = 0;
  std::uint64_t most_games_in_a_file = 0;
};

PipelineResult run_pipeline(PipelineOptions options, const TaskMaker& make_task);

}  // namespace flipbook::cli
