#include "formats/system/output.h"

#include <atomic>

#include "formats/system/failure.h"

namespace flipbook {
namespace {

std::atomic_flag pending_in_use = ATOMIC_FLAG_INIT;
std::list<std::string> pending_paths;

void take_pending_paths() {
  while (pending_in_use.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
}

/// Guards `pending_paths` against other threads and against interrupts, whose handler cannot take a mutex.
class PendingLock {
 public:
  PendingLock() { take_pending_paths(); }
  PendingLock(const PendingLock&) = delete;
  ~PendingLock() { pending_in_use.clear(std::memory_order_release); }

 private:
  os::InterruptBlock block_;
};

}  // namespace

Output::Output(std::string path) : name_(std::move(path)) {
  if (name_.empty() || name_ == "-") {
    name_ = "standard output";
    file_ = os::File::standard(os::Stream::output);
    return;
  }
  if (std::optional<os::File> stream = os::File::inherited(name_)) {
    file_ = std::move(*stream);
    return;
  }
  replaced_ = os::status_of(name_);
  if (replaced_.exists() && !replaced_.is_regular()) {
    file_ = os::File::open_to_write(name_);
    return;
  }
  if (replaces_file()) os::demand_writable(name_);
  // A symbolic link stays, and the file behind it is replaced.
  target_ = os::behind_links(name_);
  open_temporary();
}

Output::~Output() { forget_temporary(); }

void Output::open_temporary() {
  static std::atomic<unsigned> serial = 0;
  static const std::string process = std::to_string(os::process_number());
  while (!is_pending_) {
    const std::string path =
        std::string(directory_of(target_)) + ".flipbook-" + process + "-" + std::to_string(serial++);
    const PendingLock lock;
    auto file = os::File::create(path, replaced_, name_);
    if (!file) continue;
    file_ = std::move(*file);
    temporary_ = pending_paths.insert(pending_paths.end(), path);
    is_pending_ = true;
  }
}

void Output::forget_temporary() {
  if (!std::exchange(is_pending_, false)) return;
  file_ = {};
  const PendingLock lock;
  os::remove(temporary_->c_str());
  pending_paths.erase(temporary_);
}

void Output::write(std::string_view bytes) { file_.write(bytes, name_); }

void Output::rewrite(std::uint64_t offset, std::string_view bytes) { file_.write_at(offset, bytes, name_); }

void Output::close() {
  // Otherwise a crash could leave the name with neither the old bytes nor the new.
  if (file_.is_open() && replaces_file()) file_.sync(name_);
  file_.close(name_);
}

void Output::commit() {
  Output* const self = this;
  commit_together({&self, 1});
}

void Output::commit_together(std::span<Output* const> outputs) {
  for (Output* output : outputs) output->close();
  const PendingLock lock;
  for (Output* output : outputs) {
    if (!output->is_pending_) continue;
    os::rename(*output->temporary_, output->target_, output->name_);
    pending_paths.erase(output->temporary_);
    output->is_pending_ = false;
  }
}

bool Output::is_terminal() const { return file_.is_open() && file_.is_terminal(); }

void Output::discard_all_pending() {
  // The lock is kept, so that no other thread starts a file before the program ends.
  take_pending_paths();
  for (const std::string& path : pending_paths) os::remove(path.c_str());
}

}  // namespace flipbook
