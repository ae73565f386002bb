#pragma once

#include "formats/diagrams/pictures.h"
#include "formats/jobs/event/event_folder.h"

namespace flipbook {

struct PublishOptions {
  std::string directory;
  StandingRules rules;
  diagrams::PageOptions pages;
};

struct PublishSummary {
  std::size_t results = 0;
  std::size_t games = 0;
  /// Those that the WTHOR folder did not have yet.
  std::size_t archived = 0;
};

/// Writes all of the event's files, or none. Throws a `Failure` while a question blocks. A build without the drawing
/// libraries leaves the bulletin out.
PublishSummary publish_event(Job& job, const PublishOptions& options);

}  // namespace flipbook
