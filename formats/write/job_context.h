#pragma once

#include "formats/read/read_games.h"
#include "formats/system/output.h"
#include "formats/write/write_guard.h"

namespace flipbook {

/// What a job's outputs must know of it: what it reads, whom to tell, and whether all has gone well so far.
class JobContext {
 public:
  JobContext(ReadOptions options, Observer& observer);
  /// With an observer that throws at the first failure, and ignores the rest.
  explicit JobContext(ReadOptions options);

  /// The caller's, who may change them between jobs. No job does: it reads with a copy.
  ReadOptions& options() { return options_; }
  WriteGuard& guard() { return guard_; }
  Observer& observer() { return observer_; }

  /// Tells of findings that come from comparing games, and so after the reading. Empties the list.
  void report(FindingList& findings);
  void note(std::string text);
  void note(std::string text, std::string_view advice_on_options);
  /// Marks the job as not wholly done, and says why.
  void fail(std::string text);

  /// For anything but games, which have `GameWriter`.
  std::unique_ptr<Output> open_output(const std::string& path);
  /// For a job with no game to write: fails it if the file there has some.
  void refuse_to_empty(const std::string& path, Records records = Records::any);
  /// After a failure, an old file is worth more than a part of the new one.
  bool may_commit(const std::string& name, bool replaces_file);
  void commit(Output& output);

  const Tally& tally() const { return read_.tally; }
  /// Before any filter.
  std::uint64_t games_read() const { return read_.games_read; }
  bool has_failed() const { return read_.has_failed; }

 protected:
  void add_reading(const ReadResult& result);

 private:
  Observer quiet_observer_;
  ReadOptions options_;
  Observer& observer_;
  WriteGuard guard_;
  ReadResult read_;
};

}  // namespace flipbook
