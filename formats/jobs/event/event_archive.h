#pragma once

#include "formats/jobs/event/event_folder.h"

namespace flipbook {

/// The WTHOR folder that an event is published in. It may hold the federation's archive, or an earlier publishing.
class EventArchive {
 public:
  /// `names` are the event's names files, which the folder's own must go on from.
  EventArchive(Job& job, std::string directory, const WthorNames& names);

  /// Keeps the games that are there, but for the event's own that a ruling has since corrected or left out. Returns how
  /// many are new.
  std::size_t add(const std::vector<EventGame>& games, const EventPapers& papers);
  GameSink& sink() { return *sink_; }

 private:
  Job& job_;
  std::string directory_;
  std::unique_ptr<GameSink> sink_;
};

}  // namespace flipbook
