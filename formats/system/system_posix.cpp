#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "core/base/text.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook::os {
namespace {

void (*interrupt_clean_up)() = nullptr;

int descriptor(std::intptr_t handle) { return static_cast<int>(handle); }

FileStatus status_from(int outcome, const struct stat& found) {
  using Kind = FileStatus::Kind;
  if (outcome != 0) return {};
#ifdef __APPLE__
  const timespec changed = found.st_mtimespec;
#else
  const timespec changed = found.st_mtim;
#endif
  return {S_ISREG(found.st_mode)   ? Kind::regular
          : S_ISDIR(found.st_mode) ? Kind::directory
                                   : Kind::other,
          {static_cast<std::uint64_t>(found.st_dev), found.st_ino},
          static_cast<std::uint64_t>(found.st_size),
          std::int64_t{changed.tv_sec} * 1'000'000'000 + changed.tv_nsec,
          found.st_mode & 0777U,
          found.st_uid,
          found.st_gid};
}

bool is_ready(int file, short event, int milliseconds) {
  pollfd wanted{file, event, 0};
  return ::poll(&wanted, 1, milliseconds) != 0;
}

/// A larger pipe lets its writer run ahead while a block is worked on.
void widen_pipe([[maybe_unused]] int file) {
#ifdef F_SETPIPE_SZ
  ::fcntl(file, F_SETPIPE_SZ, 1 << 20);
#endif
}

void end_by_signal(int signal) {
  interrupt_clean_up();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void* loaded(void* address) {
  if (address != nullptr) return address;
  const char* reason = dlerror();
  throw Failure(reason != nullptr ? reason : "it is not there");
}

}  // namespace

File::~File() {
  if (handle_ > STDERR_FILENO) ::close(descriptor(handle_));
}

File File::standard(Stream stream) { return File(static_cast<int>(stream)); }

std::optional<File> File::inherited(const std::string& path) {
  if (path == "/dev/stdout") return standard(Stream::output);
  if (path == "/dev/stderr") return standard(Stream::error);
  for (const std::string_view directory : {"/dev/fd/", "/proc/self/fd/"}) {
    const auto number = path.starts_with(directory) ? parse_integer(path.substr(directory.size())) : std::nullopt;
    if (!number) continue;
    File copy(::fcntl(*number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    if (!copy.is_open()) throw system_failure("cannot write " + path);
    return copy;
  }
  return std::nullopt;
}

File File::open_to_read(const std::string& path) {
  File file(path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw system_failure("cannot open");
  widen_pipe(descriptor(file.handle_));
  return file;
}

File File::open_to_write(const std::string& path) {
  File file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file.is_open()) throw system_failure("cannot write " + path);
  return file;
}

std::optional<File> File::create(const std::string& path, const FileStatus& replaced, const std::string& name) {
  File file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaced.is_regular() ? 0600 : 0666));
  if (!file.is_open() && errno == EEXIST) return std::nullopt;
  if (!file.is_open()) throw system_failure("cannot write " + name);
  if (!replaced.is_regular()) return file;
  const int handle = descriptor(file.handle_);
  // Only root may give a file away, but any member of the group may keep that.
  const bool keeps_group = ::fchown(handle, replaced.owner, replaced.group) == 0 ||
                           ::fchown(handle, static_cast<uid_t>(-1), replaced.group) == 0;
  // Another group gets no more than everyone had.
  const unsigned for_others = replaced.permissions & 07U;
  ::fchmod(handle,
           static_cast<mode_t>(keeps_group ? replaced.permissions : (replaced.permissions & ~070U) | for_others << 3));
  return file;
}

File File::scratch() {
  const std::string setting = environment("TMPDIR");
  const std::string directory = setting.empty() ? "/tmp" : setting;
  std::string path = directory + "/flipbook-XXXXXX";
  File file(::mkstemp(path.data()));
  if (!file.is_open()) throw system_failure("cannot make a scratch file in " + directory);
  ::unlink(path.c_str());
  return file;
}

FileStatus File::status() const {
  struct stat found {};
  return status_from(::fstat(descriptor(handle_), &found), found);
}

bool File::is_terminal() const { return ::isatty(descriptor(handle_)) != 0; }

bool File::has_input(int milliseconds) const { return is_ready(descriptor(handle_), POLLIN, milliseconds); }

std::size_t File::read(char* buffer, std::size_t size) const {
  while (true) {
    const ssize_t got = ::read(descriptor(handle_), buffer, size);
    if (got >= 0) return static_cast<std::size_t>(got);
    if (errno != EAGAIN && errno != EINTR) throw system_failure("cannot read");
    has_input(-1);
  }
}

std::size_t File::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t got =
        ::pread(descriptor(handle_), buffer + filled, size - filled, static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw system_failure("cannot read a scratch file");
    if (got > 0) filled += static_cast<std::size_t>(got);
  }
  return filled;
}

void File::write(std::string_view bytes, const std::string& name) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor(handle_), bytes.data(), bytes.size());
    if (written < 0 && errno != EAGAIN && errno != EINTR) throw system_failure("cannot write " + name);
    written < 0 ? void(is_ready(descriptor(handle_), POLLOUT, -1))
                : bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes, const std::string& name) const {
  const ssize_t written = ::pwrite(descriptor(handle_), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (written != static_cast<ssize_t>(bytes.size())) throw system_failure("cannot write " + name);
}

void File::sync(const std::string& name) const {
  // Some file systems have nothing to sync, and say so.
  if (::fsync(descriptor(handle_)) != 0 && errno != EINVAL && errno != ENOTSUP)
    throw system_failure("cannot write " + name);
}

void File::close(const std::string& name) {
  const int file = descriptor(std::exchange(handle_, closed));
  if (file > STDERR_FILENO && ::close(file) != 0) throw system_failure("cannot write " + name);
}

FileStatus status_of(const std::string& path) {
  struct stat found {};
  return status_from(::stat(path.c_str(), &found), found);
}

std::vector<std::string> list_directory(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(path.empty() ? "." : path, error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename());
  if (error) throw system_failure("cannot list", error.value());
  return names;
}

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

void demand_writable(const std::string& path) {
  if (::access(path.c_str(), W_OK) != 0) throw system_failure("cannot write " + path);
}

void rename(const std::string& from, const std::string& to, const std::string& name) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw system_failure("cannot write " + name);
}

void remove(const char* path) noexcept { ::unlink(path); }

void make_directories(const std::string& path) {
  std::error_code error;
  if (!path.empty()) std::filesystem::create_directories(path, error);
  if (error) throw system_failure("cannot make the directory " + path, error.value());
}

std::shared_ptr<void> try_lock_directory(const std::string& path) {
  const std::shared_ptr<int> lock(new int(::open(path.empty() ? "." : path.c_str(), O_RDONLY | O_CLOEXEC)),
                                  [](const int* file) {
                                    ::close(*file);
                                    delete file;
                                  });
  return ::flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? nullptr : lock;
}

struct InterruptBlock::Saved {
  sigset_t mask;
};

InterruptBlock::InterruptBlock() : saved_(std::make_unique<Saved>()) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &saved_->mask);
}

InterruptBlock::~InterruptBlock() { pthread_sigmask(SIG_SETMASK, &saved_->mask, nullptr); }

void on_interrupt(void (*clean_up)()) {
  interrupt_clean_up = clean_up;
  struct sigaction ending {};
  ending.sa_handler = end_by_signal;
  sigfillset(&ending.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction before {};
    ::sigaction(signal, nullptr, &before);
    // A job under nohup, or in the background, stays deaf to what it was started deaf to.
    if (before.sa_handler != SIG_IGN || signal == SIGPIPE) ::sigaction(signal, &ending, nullptr);
  }
  // A file size limit is then an ordinary failed write.
  std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> arguments(int count, char** words) { return {words + std::min(count, 1), words + count}; }

std::uint64_t process_number() { return static_cast<std::uint64_t>(::getpid()); }

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<int> terminal_width(Stream stream) {
  winsize size{};
  if (::ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

std::optional<std::uint64_t> address_space_limit() {
#ifdef __linux__
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) return limit.rlim_cur;
#endif
  return std::nullopt;
}

int available_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void move_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t allowed;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(own, &others);
  if (pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) == 0)
    pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE) && !defined(__EMSCRIPTEN__)
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, memory, bytes) != nullptr) madvise(memory, bytes - bytes % page, MADV_HUGEPAGE);
#endif
}

Library::Library(const char* file) : handle_(loaded(dlopen(file, RTLD_LAZY | RTLD_LOCAL))) {}

void* Library::symbol(const char* name) const { return loaded(dlsym(handle_, name)); }

std::shared_ptr<void> use_utf8_locale() {
#ifdef __APPLE__
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "UTF-8", nullptr);
#else
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
#endif
  return {uselocale(utf8), [](void* previous) { uselocale(static_cast<locale_t>(previous)); }};
}

int iconv_error() { return errno; }

}  // namespace flipbook::os
