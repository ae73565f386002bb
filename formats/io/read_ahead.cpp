#include "formats/io/read_ahead.h"

#include <atomic>
#include <system_error>

#include "formats/io/spool.h"

namespace flipbook {
namespace {

class ReadAhead : public Source {
 public:
  explicit ReadAhead(std::unique_ptr<Source> inner) : inner_(std::move(inner)) {
    try {
      thread_ = std::thread([this] { run(); });
      os::move_to_another_core(thread_);
    } catch (const std::system_error&) {
      // The source is then read when its turn comes.
    }
  }
  ReadAhead(const ReadAhead&) = delete;
  ~ReadAhead() override { stop(); }

  std::size_t read(char* buffer, std::size_t size) override {
    stop();
    const std::size_t got = spool_.read_at(taken_, buffer, size);
    taken_ += got;
    if (got > 0) return got;
    if (failure_) std::rethrow_exception(failure_);
    return inner_->read(buffer, size);
  }

 private:
  static constexpr std::uint64_t most_bytes = 256 << 20;

  void stop() {
    is_wanted_ = true;
    if (thread_.joinable()) thread_.join();
  }

  void run() {
    try {
      std::string piece(128 << 10, '\0');
      while (!is_wanted_ && spool_.size() < most_bytes) {
        const std::size_t got = inner_->read(piece.data(), piece.size());
        if (got == 0 || !spool_.try_append({piece.data(), got})) return;
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  std::unique_ptr<Source> inner_;
  Spool spool_;
  std::uint64_t taken_ = 0;
  std::exception_ptr failure_;
  std::atomic<bool> is_wanted_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Source> read_ahead(std::unique_ptr<Source> source) {
  return std::make_unique<ReadAhead>(std::move(source));
}

}  // namespace flipbook
