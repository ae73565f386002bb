#include "formats/io/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>

#include "formats/io/failure.h"
#include "formats/io/packing.h"

namespace flipbook {
namespace {

std::atomic_flag pending_in_use = ATOMIC_FLAG_INIT;
std::list<std::string> pending_paths;

/// Guards `pending_paths` against other threads and against signal handlers, which cannot take a mutex.
class PendingLock {
 public:
  PendingLock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous_);
    while (pending_in_use.test_and_set(std::memory_order_acquire)) sched_yield();
  }
  PendingLock(const PendingLock&) = delete;
  ~PendingLock() {
    pending_in_use.clear(std::memory_order_release);
    pthread_sigmask(SIG_SETMASK, &previous_, nullptr);
  }

 private:
  sigset_t previous_{};
};

/// The file that a symbolic link leads to, so that the link itself stays.
std::string behind_links(const std::string& path) {
  constexpr int most_links = 40;
  std::filesystem::path target = path;
  std::error_code error;
  for (int links = 0; std::filesystem::is_symlink(target, error); ++links) {
    if (links == most_links) throw system_failure("cannot write " + path, ELOOP);
    target = target.parent_path() / std::filesystem::read_symlink(target, error);
  }
  return target;
}

}  // namespace

Output::Output(std::string path) : name_(std::move(path)) {
  if (name_.empty() || name_ == "-" || name_ == "/dev/stdout") {
    name_ = "standard output";
    file_ = File(STDOUT_FILENO);
    return;
  }
  const Packing packing = packing_of_name(name_);
  if (is_archive(packing))
    throw Failure("cannot write " + name_ + ": output can be .gz, .bz2, .xz or .zst, but no archive");
  struct stat status {};
  const bool exists = ::lstat(name_.c_str(), &status) == 0;
  target_ = exists && S_ISLNK(status.st_mode) ? behind_links(name_) : name_;
  const bool leads_somewhere = exists && ::stat(name_.c_str(), &status) == 0;
  if (leads_somewhere && !S_ISREG(status.st_mode)) {
    file_ = File(::open(name_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_.is_open()) throw system_failure("cannot write " + name_);
  } else {
    replaces_file_ = leads_somewhere;
    if (replaces_file_ && ::access(name_.c_str(), W_OK) != 0) throw system_failure("cannot write " + name_);
    open_temporary(replaces_file_ ? status.st_mode & 0777 : 0666);
    if (replaces_file_) ::fchmod(file_.descriptor(), status.st_mode & 0777);
  }
  if (packing == Packing::none) return;
  try {
    compressor_ = std::make_unique<Compressor>(packing, [this](std::string_view bytes) { file_.write(bytes, name_); });
  } catch (...) {
    forget_temporary();
    throw;
  }
}

Output::~Output() { forget_temporary(); }

void Output::open_temporary(unsigned mode) {
  static std::atomic<unsigned> serial = 0;
  static const std::string process = std::to_string(::getpid());
  while (!file_.is_open()) {
    const std::string path =
        std::string(directory_of(target_)) + ".flipbook-" + process + "-" + std::to_string(serial++);
    const PendingLock lock;
    file_ = File(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!file_.is_open() && errno != EEXIST) throw system_failure("cannot write " + name_);
    if (file_.is_open()) temporary_ = pending_paths.insert(pending_paths.end(), path);
  }
  is_pending_ = true;
}

void Output::forget_temporary() {
  if (!std::exchange(is_pending_, false)) return;
  const PendingLock lock;
  ::unlink(temporary_->c_str());
  pending_paths.erase(temporary_);
}

void Output::write(std::string_view bytes) {
  if (compressor_) return compressor_->write(bytes);
  file_.write(bytes, name_);
}

void Output::rewrite(std::uint64_t offset, std::string_view bytes) {
  const ssize_t written = ::pwrite(file_.descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (written != static_cast<ssize_t>(bytes.size())) throw system_failure("cannot write " + name_);
}

void Output::close() {
  if (compressor_) compressor_->finish();
  compressor_.reset();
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
    if (::rename(output->temporary_->c_str(), output->target_.c_str()) != 0) {
      throw system_failure("cannot write " + output->name_);
    }
    pending_paths.erase(output->temporary_);
    output->is_pending_ = false;
  }
}

bool Output::is_terminal() const { return ::isatty(file_.descriptor()) != 0; }

void Output::discard_all_pending() {
  // The lock is kept, so that no other thread starts a file before the program ends.
  while (pending_in_use.test_and_set(std::memory_order_acquire)) sched_yield();
  for (const std::string& path : pending_paths) ::unlink(path.c_str());
}

void make_directories(const std::string& path) {
  std::error_code error;
  if (!path.empty()) std::filesystem::create_directories(path, error);
  if (error) throw system_failure("cannot make the directory " + path, error.value());
}

}  // namespace flipbook
