#pragma once

#include "core/tournament/review/review.h"
#include "formats/jobs/job.h"
#include "formats/records/wthor/wthor_names.h"

namespace flipbook {

/// The files that `publish` writes.
namespace published {
constexpr std::string_view results = "results.ELO";
constexpr std::string_view games = "games.pgn";
constexpr std::string_view standings = "standings.html";
constexpr std::string_view bulletin = "bulletin.pdf";
constexpr std::string_view archive = "wthor/";
}  // namespace published

/// An event's folder, or a zip of it: the sheets in any format, the results list, the federation's names files and the
/// rulings. What `publish` has written inside it is passed over.
struct EventFolder {
  /// The job's one path is the folder. Throws a `Failure` if any of it cannot be read.
  explicit EventFolder(Job& job);

  std::string path;
  EventPapers papers;
  WthorNames names;
  std::string rulings_text;
  /// Empty if there are no rulings yet.
  std::string rulings_path;
};

}  // namespace flipbook
