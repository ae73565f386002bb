#pragma once

// The one read loop. It reads, parses, filters and replays the games on any number of threads, and hands the results
// over in the input's order.

#include <functional>
#include <memory>

#include "core/query/filters.h"
#include "formats/read/observer.h"

namespace flipbook {

/// A job's work on some games. A task is used again and again, by one thread at a time.
class Task {
 public:
  virtual ~Task() = default;
  /// Runs on any thread, beside other tasks. `findings` has the games' faults, and takes whatever else is found.
  virtual void work(const Games& games, FindingList& findings) = 0;
  /// Follows each `work`, alone and in the input's order, while the games are still valid.
  /// `is_more_imminent` is false if a user may be waiting to see this before the next comes.
  virtual void deliver(const Games& /*games*/, bool /*is_more_imminent*/) {}
  /// Runs once at the end, alone: the place to add up what each task has gathered.
  virtual void finish() {}

  /// Slow `work` may call this with the share of it that is done, from 0 to 1. The reading sets it.
  std::function<void(double)> tell_progress;
};

using TaskMaker = std::function<std::unique_ptr<Task>()>;

struct ReadOptions {
  InputOptions input;
  Filters filters;
  ReviewOptions review;
  /// With 1, no thread is started. 0 is one for each core.
  int threads = 0;
  /// For slow work, the games in a task; 0 gives each task a whole block.
  std::size_t games_per_task = 0;
  /// For work so slow that a few games are a long wait: files are read ahead, to tell the observer how many games
  /// there are. Tasks then get no block without games. It needs `games_per_task`.
  bool counts_ahead = false;
  /// If set, it is called in place of `InputBlock::parse`, and may spare that work. It may point the block at a copy of
  /// its bytes that outlasts the reading. Any thread calls it.
  std::function<void(InputBlock&, Batch&)> parse;
  /// If set, it may change each block's records once they have their numbers, before any filter. Any thread calls it.
  std::function<void(Batch&, std::string_view source)> amend;

  int thread_count() const;
};

struct ReadResult {
  /// Of the games that the filters kept.
  Tally tally;
  /// Some input could not be read; the observer has been told.
  bool has_failed = false;
  /// Before any filter.
  std::uint64_t games_read = 0;
  std::uint64_t most_games_in_a_file = 0;
};

/// Whatever a task or the observer throws, on any thread, is thrown from here once all the threads have stopped.
ReadResult read_games(const ReadOptions& options, Observer& observer, const TaskMaker& make_task);

using VisitGame = std::function<void(const Games&, const Game&)>;

/// Makes tasks that only call `visit`, which must outlive them.
TaskMaker visiting_tasks(const VisitGame& visit);

}  // namespace flipbook
