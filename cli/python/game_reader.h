#pragma once

// What `flipbook.read` stands on.

#include <condition_variable>
#include <deque>

#include "cli/python/call.h"

namespace flipbook::python {

/// Some games of one file, with all the memory that they point into.
class KeptGames {
 public:
  KeptGames(const Games& games, std::shared_ptr<const Openings> openings, Scoring scoring);

  std::size_t size() const { return games_.size(); }
  /// One of the columns of `score`. Any other name raises an `AttributeError`.
  py::object value(std::size_t game, std::string_view column) const;
  py::dict fields(std::size_t game) const;
  py::list moves(std::size_t game) const;
  /// Each finding's severity, code, move and message.
  py::list findings(std::size_t game) const;
  py::object positions(std::size_t game) const;

 private:
  struct Kept {
    Record record;
    Verdict verdict;
    std::uint64_t index;
    std::uint64_t line;
  };

  Game game_at(std::size_t game) const { return {games_.at(game).record, games_[game].verdict}; }

  std::string source_;
  std::shared_ptr<const Openings> openings_;
  Scoring scoring_;
  Arena memory_;
  std::vector<Kept> games_;
};

/// Reads a little ahead of its caller.
class GameReader {
 public:
  explicit GameReader(Request request);
  GameReader(const GameReader&) = delete;
  ~GameReader() { close(); }

  /// Null at the end.
  std::shared_ptr<KeptGames> next();
  void close();

  /// A forked process has a reader's memory but not its threads, so it can neither use the reader nor end it.
  bool is_inherited() const { return process_ != os::process_number(); }
  struct Deleter {
    void operator()(GameReader* reader) const {
      if (!reader->is_inherited()) delete reader;
    }
  };

 private:
  class KeepingTask;
  /// Null for the end. Waits while there is no room.
  void offer(std::shared_ptr<KeptGames> games);

  std::uint64_t process_ = os::process_number();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::shared_ptr<KeptGames>> waiting_;
  bool is_closed_ = false;
  Call call_;
};

}  // namespace flipbook::python
