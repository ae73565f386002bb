#include "formats/io/source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>

#include "formats/io/failure.h"
#include "formats/io/file.h"

namespace flipbook {
namespace {

std::atomic<std::uint64_t> file_bytes_read = 0;

class FileSource : public Source {
 public:
  explicit FileSource(File file) : file_(std::move(file)) {
    struct stat status {};
    is_regular_ = ::fstat(file_.descriptor(), &status) == 0 && S_ISREG(status.st_mode);
    size_at_start_ = status.st_size;
#ifdef F_SETPIPE_SZ
    // A larger pipe lets its writer run ahead while a block is worked on.
    if (S_ISFIFO(status.st_mode)) ::fcntl(file_.descriptor(), F_SETPIPE_SZ, 1 << 20);
#endif
  }

  std::size_t read(char* buffer, std::size_t size) override {
    while (true) {
      const ssize_t got = ::read(file_.descriptor(), buffer, size);
      if (got == 0 && has_shrunk()) throw Failure("the file shrank while it was being read");
      if (got >= 0) {
        file_bytes_read += static_cast<std::size_t>(got);
        return static_cast<std::size_t>(got);
      }
      if (errno == EAGAIN) {
        waits_in_vain(-1);
      } else if (errno != EINTR) {
        throw system_failure("cannot read");
      }
    }
  }

  bool is_idle() override {
    using namespace std::chrono;
    if (is_regular_) return false;
    const auto start = steady_clock::now();
    const bool idle = waits_in_vain(static_cast<int>(duration_cast<milliseconds>(patience_).count()));
    patience_ -= std::min(patience_, steady_clock::now() - start);
    return idle;
  }

 private:
  bool waits_in_vain(int milliseconds) const {
    pollfd wanted{file_.descriptor(), POLLIN, 0};
    return ::poll(&wanted, 1, milliseconds) == 0;
  }

  bool has_shrunk() const {
    struct stat status {};
    return is_regular_ && ::fstat(file_.descriptor(), &status) == 0 && status.st_size < size_at_start_;
  }

  File file_;
  bool is_regular_;
  off_t size_at_start_;
  /// All the waiting that a pipe is worth: enough to see the start of a file, too little to notice.
  std::chrono::steady_clock::duration patience_ = std::chrono::milliseconds(150);
};

class StringSource : public Source {
 public:
  explicit StringSource(std::string text) : text_(std::move(text)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t got = text_.copy(buffer, size, taken_);
    taken_ += got;
    return got;
  }

 private:
  std::string text_;
  std::size_t taken_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_file(const std::string& path) {
  File file(path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw system_failure("cannot open");
  return std::make_unique<FileSource>(std::move(file));
}

std::unique_ptr<Source> open_text(std::string text) { return std::make_unique<StringSource>(std::move(text)); }

std::uint64_t bytes_read_from_files() { return file_bytes_read; }

std::string_view PeekableSource::peek(std::size_t size, std::size_t least) {
  while (head_.size() < size && !ended_ && (head_.size() < least || !inner_->is_idle())) {
    const std::size_t filled = head_.size();
    head_.resize(size);
    std::size_t got = 0;
    try {
      got = inner_->read(head_.data() + filled, size - filled);
    } catch (const Failure&) {
      if (filled == 0) throw;
      failure_ = std::current_exception();
    }
    head_.resize(filled + got);
    ended_ = got == 0;
  }
  return head_;
}

std::size_t PeekableSource::read(char* buffer, std::size_t size) {
  if (taken_ < head_.size()) {
    const std::size_t got = head_.copy(buffer, size, taken_);
    taken_ += got;
    return got;
  }
  if (failure_) std::rethrow_exception(failure_);
  return ended_ ? 0 : inner_->read(buffer, size);
}

std::string read_all(Source& source, std::size_t limit) {
  std::string bytes;
  std::array<char, 1 << 14> piece;
  while (const std::size_t got = source.read(piece.data(), piece.size())) {
    bytes.append(piece.data(), got);
    if (bytes.size() > limit) throw Failure("the file is larger than " + std::to_string(limit) + " bytes");
  }
  return bytes;
}

}  // namespace flipbook
