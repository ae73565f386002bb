#pragma once

#include <unordered_map>

#include "formats/system/file_watch.h"
#include "formats/write/job_context.h"

namespace flipbook {

/// The source text of a game that is left out.
struct Reject {
  std::string text;
  /// The line that a table's row needs above it.
  std::string header;
};

/// The file of `--rejects`. It may hold the only copies of an earlier run's games, so it is only ever added to.
class RejectsFile {
 public:
  RejectsFile(JobContext& job, const std::string& path);

  /// Unless the file had this text already, and the game also stays where it was. One that leaves its own file is new
  /// here, even if another file's had the same text.
  void add(const Reject& reject, bool leaves_its_file);
  /// To be committed.
  Output& finish();

 private:
  bool had(std::string_view text) const;

  FileWatch watch_;
  std::unique_ptr<Output> output_;
  std::string earlier_;
  /// Where each of its lines starts.
  std::unordered_multimap<std::string_view, std::size_t> earlier_lines_;
  std::string header_;
};

}  // namespace flipbook
