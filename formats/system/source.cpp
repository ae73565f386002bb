#include "formats/system/source.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <utility>

#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

std::atomic<std::uint64_t> file_bytes_read = 0;

class FileSource : public Source {
 public:
  FileSource(os::File file, const std::atomic<bool>* stop)
      : file_(std::move(file)), at_start_(file_.status()), stop_(stop) {}

  std::size_t read(char* buffer, std::size_t size) override {
    constexpr int milliseconds_between_looks = 50;
    while (stop_ != nullptr && !at_start_.is_regular() && !file_.has_input(milliseconds_between_looks)) {
      if (*stop_) throw Cancelled();
    }
    const std::size_t got = file_.read(buffer, size);
    if (got == 0 && at_start_.is_regular() && file_.status().size < at_start_.size)
      throw Failure("the file shrank while it was being read");
    file_bytes_read += got;
    return got;
  }

  bool is_idle() override {
    using namespace std::chrono;
    if (at_start_.is_regular()) return false;
    const auto start = steady_clock::now();
    const bool idle = !file_.has_input(static_cast<int>(duration_cast<milliseconds>(patience_).count()));
    patience_ -= std::min(patience_, steady_clock::now() - start);
    return idle;
  }

 private:
  os::File file_;
  os::FileStatus at_start_;
  const std::atomic<bool>* stop_;
  /// All the waiting that a pipe is worth: enough to see the start of a file, too little to notice.
  std::chrono::steady_clock::duration patience_ = std::chrono::milliseconds(150);
};

/// `Text` is a string or a view.
template <class Text>
class MemorySource : public Source {
 public:
  explicit MemorySource(Text text) : text_(std::move(text)) {}
  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t got = text_.copy(buffer, size, taken_);
    taken_ += got;
    return got;
  }

 private:
  Text text_;
  std::size_t taken_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_file(const std::string& path, const std::atomic<bool>* stop) {
  return std::make_unique<FileSource>(os::File::open_to_read(path), stop);
}

std::unique_ptr<Source> open_text(std::string text) {
  return std::make_unique<MemorySource<std::string>>(std::move(text));
}

std::unique_ptr<Source> open_bytes(std::string_view bytes) {
  return std::make_unique<MemorySource<std::string_view>>(bytes);
}

std::uint64_t bytes_read_from_files() { return file_bytes_read; }

std::string_view PeekableSource::peek(std::size_t size, std::size_t least) {
  head_.erase(0, std::exchange(taken_, 0));
  while (head_.size() < size && !ended_ && (head_.size() < least || !inner_->is_idle())) {
    const std::size_t filled = head_.size();
    head_.resize(size);
    std::size_t got = 0;
    try {
      got = inner_->read(head_.data() + filled, size - filled);
    } catch (const Failure&) {
      head_.resize(filled);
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
