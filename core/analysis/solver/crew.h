#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "core/analysis/solver/workspace.h"

namespace flipbook {

/// Lends the cores that no solver is using to the searches of those that are. It starts no thread itself.
/// If a winning side's first move fails, the threads take a move each, and one's work may be wasted. Keeping them to
/// one move helps a few positions, and costs most of them more.
class SolverCrew {
 public:
  /// `recruit` is called, one call at a time, when a core could be used and there is no thread for it. It should start
  /// one that calls `help`.
  SolverCrew(int cores, std::function<void()> recruit) : cores_(cores), recruit_(std::move(recruit)) {}

  /// Helps with searches until `disband` is called.
  void help();
  void disband();

  /// As `Workspace::answer`. The helpers' nodes are added to the workspace's.
  void answer(endgame::Agenda& agenda, endgame::Terms& terms, endgame::Workspace& workspace);

 private:
  struct Request {
    const std::vector<endgame::Inquiry> inquiries;
    const endgame::Terms& terms;
    int helpers = 0;
    std::uint64_t nodes = 0;
    bool wants_help = true;
  };

  /// The request with the fewest helpers, if a core is free.
  Request* next_request() const;
  void call_helpers();

  const int cores_;
  const std::function<void()> recruit_;
  std::mutex mutex_;
  std::condition_variable work_waits_;
  std::condition_variable helper_left_;
  std::vector<Request*> requests_;
  /// The threads that are searching, helpers included.
  int searching_ = 0;
  int recruits_ = 0;
  bool is_disbanded_ = false;
};

}  // namespace flipbook
