#pragma once

#include "formats/io/output.h"
#include "formats/stream/read_games.h"
#include "formats/stream/write_guard.h"

namespace flipbook {

/// Some input, somebody to tell about it, and the guard of the files that are made from it.
class Job {
 public:
  using Work = std::function<void(const Games&, Buffer&, FindingList&)>;
  using Deliver = std::function<void(std::string_view bytes, bool is_more_imminent)>;

  Job(ReadOptions options, Observer& observer);
  /// With an observer that throws at the first failure, and ignores the rest.
  explicit Job(ReadOptions options);

  /// What is changed here counts from the next reading on.
  ReadOptions& options() { return options_; }
  WriteGuard& guard() { return guard_; }
  Observer& observer() { return observer_; }

  void read(const TaskMaker& make_task);
  /// For a job that turns games into bytes: `work` runs on any thread, and `deliver` in order.
  void read(const Work& work, const Deliver& deliver);
  void for_each(const VisitGame& visit) { read(visiting_tasks(visit)); }
  /// Reads the games ahead of the job's own reading, without a word to the observer. Pipes are kept in memory for that.
  void preview(Filters filters, const VisitGame& visit);
  /// For a file that is read besides the games: it is not taken for games, and no output may replace it.
  void add_side_input(const std::string& path);
  /// Tells of findings that come from comparing games, and so after the reading. Empties the list.
  void report(FindingList& findings);
  void note(std::string text);
  void note(std::string text, std::string_view advice_on_options);
  /// Marks the job as not wholly done, and says why.
  void fail(std::string text);

  /// For anything but games, which have `GameWriter`.
  std::unique_ptr<Output> open_output(const std::string& path);
  /// After a failure, an old file is worth more than a part of the new one.
  bool may_commit(const std::string& name, bool replaces_file);
  void commit(Output& output);

  const Tally& tally() const { return tally_; }
  /// Before any filter.
  std::uint64_t games_read() const { return games_read_; }
  bool has_failed() const { return has_failed_; }

 private:
  void pass_over_outputs();
  void keep_pipes();

  Observer quiet_observer_;
  ReadOptions options_;
  Observer& observer_;
  WriteGuard guard_;
  std::list<std::string> kept_pipes_;
  Tally tally_;
  std::uint64_t games_read_ = 0;
  bool has_failed_ = false;
};

}  // namespace flipbook
