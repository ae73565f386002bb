#include "cli/terminal/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "cli/terminal/console.h"

namespace flipbook::cli {
namespace {

/// 0 if some of the input is a pipe.
std::uint64_t total_size(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  std::uint64_t total = 0;
  std::error_code error;
  const auto add = [&](const fs::path& path) {
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path == "-" ? "/dev/stdin" : path, unknown);
    total += unknown ? 0 : size;
    return !unknown;
  };
  for (const std::string& path : paths) {
    if (!fs::is_directory(path, error) && !add(path)) return 0;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error))
      add(entry->path());
  }
  return total;
}

std::string clock_time(double seconds) {
  const auto whole = std::lround(seconds);
  return whole >= 3600 ? fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
                       : fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace

Progress::Progress(std::vector<std::string> paths, bool is_wanted) : paths_(std::move(paths)) {
  if (is_wanted && is_terminal(Stream::error)) thread_ = std::thread([this] { tick(); });
}

Progress::~Progress() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    should_stop_ = true;
    erase();
  }
  stopping_.notify_one();
  thread_.join();
}

Progress::Pause Progress::advance(std::uint64_t games, std::uint64_t bytes_read) {
  if (!thread_.joinable()) return {};
  Pause pause(mutex_);
  games_ += games;
  bytes_read_ = bytes_read;
  erase();
  return pause;
}

void Progress::tick() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  if (stopping_.wait_for(lock, 500ms, [this] { return should_stop_; })) return;
  const std::uint64_t total_bytes = total_size(paths_);
  do {
    draw(total_bytes);
  } while (!stopping_.wait_for(lock, 100ms, [this] { return should_stop_; }));
}

void Progress::draw(std::uint64_t total_bytes) {
  constexpr std::size_t bar_width = 24;
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  std::string line = fmt::format("{} in {}", counted(games_, "game"), clock_time(seconds));
  if (total_bytes > 0) {
    const double done = std::min(static_cast<double>(bytes_read_) / static_cast<double>(total_bytes), 1.0);
    const auto filled = static_cast<std::size_t>(done * bar_width);
    line = fmt::format("[{:#<{}}{:.<{}}] {:3.0f}%  {}", "", filled, "", bar_width - filled, done * 100, line);
    if (done > 0 && games_ > 0) line += fmt::format(", about {} left", clock_time(seconds * (1 - done) / done));
  }
  write_error_stream('\r' + line.substr(0, static_cast<std::size_t>(terminal_width(Stream::error).value_or(80) - 1)) +
                     "\x1b[K");
  is_drawn_ = true;
}

void Progress::erase() {
  if (std::exchange(is_drawn_, false)) write_error_stream("\r\x1b[K");
}

}  // namespace flipbook::cli
