#pragma once

#include "formats/write/game_writer.h"

namespace flipbook {

/// A file of games, in any format, that a program fills one record at a time. Until `commit`, nothing is replaced.
class GameFile {
 public:
  explicit GameFile(WriteOptions options);

  /// Replays the game and writes it. Throws a `Failure` if it cannot be written.
  void add(const Record& record);
  /// Says what the format could not hold.
  WriteSummary commit();

 private:
  JobContext job_{ReadOptions{}};
  GameWriter writer_;
  WrittenGames written_;
};

}  // namespace flipbook
