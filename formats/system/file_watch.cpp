#include "formats/system/file_watch.h"

#include <chrono>

#include "formats/system/failure.h"

namespace flipbook {

std::shared_ptr<void> lock_directory(const std::string& path) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  for (;; std::this_thread::sleep_for(5ms)) {
    if (std::shared_ptr<void> lock = os::try_lock_directory(path)) return lock;
    if (std::chrono::steady_clock::now() > deadline)
      throw Failure("another program is writing to " + (path.empty() ? "." : path) +
                    "; try again when it has finished");
  }
}

void FileWatch::demand_unchanged() const {
  if (os::status_of(path_) != status_)
    throw Failure(path_ + " was changed by another program meanwhile, so nothing is written; run this again");
}

}  // namespace flipbook
