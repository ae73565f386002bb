#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "formats/read/observer.h"

namespace flipbook::cli {

/// A bar on standard error, once the job has run for half a second.
class ProgressBar {
 public:
  /// Until the outlook knows the number of games, the sizes of the files under `paths` say how far there is to go.
  ProgressBar(std::vector<std::string> paths, const Outlook& outlook);
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Keeps the bar off the screen until `allow`, so that other text can be written.
  void hide(std::uint64_t games, std::uint64_t bytes_read);
  void allow();

 private:
  void tick();
  std::optional<double> share_done(std::uint64_t total_bytes) const;
  void draw(std::uint64_t total_bytes);
  void erase();

  std::vector<std::string> paths_;
  const Outlook& outlook_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::condition_variable stopping_;
  std::uint64_t games_ = 0;
  std::uint64_t bytes_read_ = 0;
  /// The share that was done at the last step forward, and the whole time that it then pointed to.
  double done_ = 0;
  double expected_seconds_ = 0;
  bool is_hidden_ = false;
  bool is_drawn_ = false;
  bool should_stop_ = false;
  std::thread thread_;
};

}  // namespace flipbook::cli
