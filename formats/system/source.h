#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>

namespace flipbook {

/// A stream of bytes. A `Failure` from it does not name the file; its reader does.
class Source {
 public:
  virtual ~Source() = default;
  /// Waits for at least one byte, and returns as many as are at hand; 0 at the end.
  virtual std::size_t read(char* buffer, std::size_t size) = 0;
  /// Whether a pipe has gone quiet: nothing more arrives within a moment.
  virtual bool is_idle() { return false; }
};

/// `-` is standard input. Once `stop` is set, waiting for a pipe throws `Cancelled`.
std::unique_ptr<Source> open_file(const std::string& path, const std::atomic<bool>* stop = nullptr);
std::unique_ptr<Source> open_text(std::string text);
/// The bytes must outlive the source.
std::unique_ptr<Source> open_bytes(std::string_view bytes);
/// All that the sources of `open_file` have read so far, for a progress bar.
std::uint64_t bytes_read_from_files();

/// A source whose next bytes can be looked at before they are read.
class PeekableSource : public Source {
 public:
  explicit PeekableSource(std::unique_ptr<Source> inner) : inner_(std::move(inner)) {}

  /// The next `size` bytes or more; fewer if the source ends, or if it has `least` and then goes quiet.
  std::string_view peek(std::size_t size, std::size_t least = 1);
  /// Whether `peek` has seen all there is.
  bool has_ended() const { return ended_; }

  std::size_t read(char* buffer, std::size_t size) override;
  bool is_idle() override { return taken_ == head_.size() && !ended_ && inner_->is_idle(); }

 private:
  std::unique_ptr<Source> inner_;
  std::string head_;
  std::size_t taken_ = 0;
  bool ended_ = false;
  /// A failure met while peeking is kept until the bytes before it have been read.
  std::exception_ptr failure_;
};

/// All that is left of a source, which may hold at most `limit` bytes.
std::string read_all(Source& source, std::size_t limit);

}  // namespace flipbook
