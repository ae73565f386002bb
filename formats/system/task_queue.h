#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace flipbook {

/// Long tasks, begun in their order. The owner does them too while it waits for one, so no more threads are busy than
/// it allows; more would push each other's data out of the cache. One thread at a time may use it.
class TaskQueue {
 public:
  TaskQueue() = default;
  TaskQueue(const TaskQueue&) = delete;
  /// Waits for the tasks that have begun, and drops the rest.
  ~TaskQueue();

  /// `threads` counts the owner.
  std::future<void> add(std::packaged_task<void()> task, int threads);
  /// Throws what the task threw.
  void finish(std::future<void>& task);

 private:
  void help();
  /// Does the next task, with the lock released meanwhile.
  void do_next(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable has_news_;
  std::deque<std::packaged_task<void()>> waiting_;
  bool is_ending_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace flipbook
