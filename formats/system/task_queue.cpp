#include "formats/system/task_queue.h"

#include <system_error>

#include "formats/system/system.h"

namespace flipbook {

TaskQueue::~TaskQueue() {
  {
    const std::lock_guard lock(mutex_);
    is_ending_ = true;
  }
  has_news_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

std::future<void> TaskQueue::add(std::packaged_task<void()> task, int threads) {
  std::future<void> done = task.get_future();
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(task));
  }
  has_news_.notify_one();
  try {
    if (static_cast<int>(helpers_.size()) + 1 < threads)
      os::move_to_another_core(helpers_.emplace_back([this] { help(); }));
  } catch (const std::system_error&) {
    // The system has no thread to give, so the owner does the work.
  }
  return done;
}

void TaskQueue::finish(std::future<void>& task) {
  const auto is_done = [&] { return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready; };
  for (std::unique_lock lock(mutex_); !waiting_.empty() && !is_done();) do_next(lock);
  task.get();
}

void TaskQueue::help() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_news_.wait(lock, [this] { return is_ending_ || !waiting_.empty(); });
    if (is_ending_) return;
    do_next(lock);
  }
}

void TaskQueue::do_next(std::unique_lock<std::mutex>& lock) {
  std::packaged_task<void()> task = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  task();
  lock.lock();
}

}  // namespace flipbook
