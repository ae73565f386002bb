#pragma once

#include "formats/jobs/event/event_folder.h"

namespace flipbook {

/// The WTHOR folder that an event is published in. It may hold the federation's archive, or an earlier publishing.
class EventArchive {
 public:
  /// `names` are the event's names files, which the folder's own must go on from.
  EventArchive(Job& job, std::string directory, const WthorNames& names);

  /// Keeps the games that are there, but for those of the event's last publishing that have since been corrected or
  /// left out. `earlier_path` is that publishing's file of games, if there was one. Returns how many games are new.
  std::size_t add(const std::vector<EventGame>& games, const std::string& earlier_path);
  GameSink& sink() { return *sink_; }

 private:
  Job& job_;
  std::string directory_;
  std::unique_ptr<GameSink> sink_;
};

}  // namespace flipbook
