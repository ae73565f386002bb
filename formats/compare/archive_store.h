#pragma once

#include <deque>
#include <map>

#include "core/query/collection.h"
#include "formats/read/read_games.h"

namespace flipbook {

/// Holds the games of several collections, and where each came from.
class ArchiveStore {
 public:
  struct Source {
    std::string name;
    const Format* format;
    std::string header_line;
  };

  /// Makes the tasks of a reading that adds its games to the collection.
  TaskMaker tasks_that_fill(Collection& games);

  TextPool& texts() { return texts_; }
  const TextPool& texts() const { return texts_; }
  const Source& source_of(const StoredGame& game) const { return sources_[game.source]; }
  /// "club.pgn, game 3".
  std::string place_of(const StoredGame& game) const;
  /// With its source text, if it could not be read whole.
  Record record_of(const StoredGame& game) const;
  Arena& arena() { return arenas_.front(); }

 private:
  class StoringTask;

  TextPool texts_;
  std::vector<Source> sources_;
  /// One for each task.
  std::deque<Arena> arenas_ = std::deque<Arena>(1);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string_view> unread_texts_;
};

}  // namespace flipbook
