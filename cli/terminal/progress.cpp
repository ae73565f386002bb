#include "cli/terminal/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/terminal/console.h"
#include "core/base/wording.h"
#include "formats/packing/folder.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook::cli {
namespace {

/// None if some of the input is a pipe.
std::optional<std::uint64_t> total_size(const std::vector<std::string>& paths, int depth = 0) {
  // Deeper than this is a loop of links.
  constexpr int deepest = 8;
  std::uint64_t total = 0;
  for (const std::string& path : paths) {
    const os::FileStatus status = path == "-" ? os::File::standard(os::Stream::input).status() : os::status_of(path);
    if (depth == 0 && status.kind == os::FileStatus::Kind::other) return std::nullopt;
    try {
      total += !status.is_directory() ? status.size
               : depth < deepest      ? total_size(sorted_listing(path), depth + 1).value_or(0)
                                      : 0;
    } catch (const Failure&) {
      continue;
    }
  }
  return total;
}

std::string clock_time(double seconds) {
  const auto whole = std::lround(seconds);
  return whole >= 3600 ? fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
                       : fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar(std::vector<std::string> paths, const Outlook& outlook)
    : paths_(std::move(paths)), outlook_(outlook), thread_([this] { tick(); }) {}

ProgressBar::~ProgressBar() {
  {
    const std::lock_guard lock(mutex_);
    should_stop_ = true;
    erase();
  }
  stopping_.notify_one();
  thread_.join();
}

void ProgressBar::hide(std::uint64_t games, std::uint64_t bytes_read) {
  const std::lock_guard lock(mutex_);
  games_ = games;
  bytes_read_ = bytes_read;
  is_hidden_ = true;
  erase();
}

void ProgressBar::allow() {
  const std::lock_guard lock(mutex_);
  is_hidden_ = false;
}

void ProgressBar::tick() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  if (stopping_.wait_for(lock, 500ms, [this] { return should_stop_; })) return;
  const std::uint64_t total_bytes = total_size(paths_).value_or(0);
  do {
    if (!is_hidden_) draw(total_bytes);
  } while (!stopping_.wait_for(lock, 100ms, [this] { return should_stop_; }));
}

std::optional<double> ProgressBar::share_done(std::uint64_t total_bytes) const {
  const auto share = [](std::uint64_t part, std::uint64_t whole) {
    return std::min(static_cast<double>(part) / static_cast<double>(whole), 1.0);
  };
  if (const std::uint64_t all = outlook_.games_in_all; all > 0)
    return share(games_ * Outlook::parts_of_a_game + outlook_.parts_under_way, all * Outlook::parts_of_a_game);
  return total_bytes > 0 ? std::optional(share(bytes_read_, total_bytes)) : std::nullopt;
}

void ProgressBar::draw(std::uint64_t total_bytes) {
  constexpr std::size_t bar_width = 24;
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  std::string line = fmt::format("{} in {}", counted(games_, "game"), clock_time(seconds));
  if (const std::optional<double> share = share_done(total_bytes)) {
    const double done = *share;
    const auto filled = static_cast<std::size_t>(done * bar_width);
    line = fmt::format("[{:#<{}}{:.<{}}] {:3.0f}%  {}", "", filled, "", bar_width - filled, done * 100, line);
    if (done > std::exchange(done_, done)) expected_seconds_ = seconds / done;
    // Once it is overdue, the pace so far is all that there is to go by.
    if (done > 0 && expected_seconds_ < seconds) expected_seconds_ = seconds / done;
    if (done > 0 && (games_ > 0 || outlook_.parts_under_way > 0))
      line += fmt::format(", about {} left", clock_time(expected_seconds_ - seconds));
  }
  write_error_stream('\r' +
                     line.substr(0, static_cast<std::size_t>(os::terminal_width(os::Stream::error).value_or(80) - 1)) +
                     "\x1b[K");
  is_drawn_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(is_drawn_, false)) write_error_stream("\r\x1b[K");
}

}  // namespace flipbook::cli
