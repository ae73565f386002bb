#include "formats/packing/read_ahead.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "formats/system/spool.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

constexpr std::size_t ahead_piece_bytes = 256 << 10;
constexpr std::size_t most_ahead_pieces = 32;
constexpr std::uint64_t most_spooled_ahead = 256 << 20;

}  // namespace

/// What is unpacked early lies in pieces of memory, and what does not fit those in a scratch file.
class ReadAhead::Stream {
 public:
  Stream(ReadAhead& owner, std::unique_ptr<Source> inner) : owner_(owner), inner_(std::move(inner)) {}

  /// Held while it is unpacked early.
  std::mutex& mutex() { return mutex_; }

  void unpack_a_piece() {
    if (!takes_more_) return;
    std::string piece = spool_.size() == 0 ? owner_.take_piece() : std::string();
    if (piece.empty()) {
      overflow_.resize(ahead_piece_bytes);
      fill(overflow_);
      takes_more_ &= spool_.try_append(overflow_) && spool_.size() < most_spooled_ahead;
    } else {
      fill(piece);
      pieces_.push_back(std::move(piece));
    }
    if (!takes_more_) owner_.remove(*this);
  }

  /// A block of bzip2 takes so long that the wait for one is worth filling.
  void take_turn() {
    owner_.remove(*this);
    while (!std::unique_lock(mutex_, std::try_to_lock) && owner_.unpack_a_little()) {
    }
    stop_unpacking_early();
  }

  void stop_unpacking_early() {
    owner_.remove(*this);
    const std::lock_guard lock(mutex_);
    takes_more_ = false;
  }

  std::size_t read(char* buffer, std::size_t size) {
    for (; !pieces_.empty(); pieces_.pop_front(), taken_of_piece_ = 0) {
      const std::size_t got = pieces_.front().copy(buffer, size, taken_of_piece_);
      taken_of_piece_ += got;
      if (got > 0) return got;
      owner_.give_back(std::move(pieces_.front()));
    }
    const std::size_t got = spool_.read_at(taken_of_spool_, buffer, size);
    taken_of_spool_ += got;
    if (got > 0) return got;
    if (failure_) std::rethrow_exception(failure_);
    return inner_->read(buffer, size);
  }

  /// Only files wait, and those are never idle.
  bool is_idle() { return inner_->is_idle(); }

  void drop_pieces() {
    for (; !pieces_.empty(); pieces_.pop_front()) owner_.give_back(std::move(pieces_.front()));
  }

 private:
  /// Shortens the piece if the source ends or fails.
  void fill(std::string& piece) {
    std::size_t filled = 0;
    try {
      while (takes_more_ && filled < piece.size()) {
        const std::size_t got = inner_->read(piece.data() + filled, piece.size() - filled);
        filled += got;
        takes_more_ = got > 0;
      }
    } catch (...) {
      failure_ = std::current_exception();
      takes_more_ = false;
    }
    piece.resize(filled);
  }

  ReadAhead& owner_;
  std::unique_ptr<Source> inner_;
  std::mutex mutex_;
  bool takes_more_ = true;
  std::deque<std::string> pieces_;
  std::size_t taken_of_piece_ = 0;
  std::string overflow_;
  Spool spool_;
  std::uint64_t taken_of_spool_ = 0;
  std::exception_ptr failure_;
};

class ReadAhead::Reader : public Source {
 public:
  explicit Reader(std::shared_ptr<Stream> stream) : stream_(std::move(stream)) {}
  Reader(const Reader&) = delete;
  ~Reader() override {
    stream_->stop_unpacking_early();
    stream_->drop_pieces();
  }

  std::size_t read(char* buffer, std::size_t size) override { return in_turn().read(buffer, size); }
  bool is_idle() override { return in_turn().is_idle(); }

 private:
  Stream& in_turn() {
    if (!std::exchange(has_turn_, true)) stream_->take_turn();
    return *stream_;
  }

  std::shared_ptr<Stream> stream_;
  bool has_turn_ = false;
};

bool ReadAhead::has_room() {
  constexpr std::uint64_t largest_decoder = 512 << 20;
  static const std::optional<std::uint64_t> room = os::address_space_limit();
  return !room || *room > (most_files + 2) * largest_decoder;
}

ReadAhead::ReadAhead() : spare_pieces_(most_ahead_pieces) {}

std::unique_ptr<Source> ReadAhead::add(std::unique_ptr<Source> source) {
  const auto stream = std::make_shared<Stream>(*this, std::move(source));
  auto reader = std::make_unique<Reader>(stream);
  const std::lock_guard lock(mutex_);
  waiting_.push_back(stream);
  return reader;
}

bool ReadAhead::unpack_a_little() {
  std::unique_lock list_lock(mutex_);
  const auto free = std::ranges::find_if(waiting_, [](const auto& stream) { return stream->mutex().try_lock(); });
  if (free == waiting_.end()) return false;
  const std::shared_ptr<Stream> stream = *free;
  const std::lock_guard stream_lock(stream->mutex(), std::adopt_lock);
  list_lock.unlock();
  stream->unpack_a_piece();
  return true;
}

std::string ReadAhead::take_piece() {
  std::string piece;
  {
    const std::lock_guard lock(mutex_);
    if (spare_pieces_.empty()) return piece;
    piece = std::move(spare_pieces_.back());
    spare_pieces_.pop_back();
  }
  piece.resize(ahead_piece_bytes);
  return piece;
}

void ReadAhead::give_back(std::string piece) {
  const std::lock_guard lock(mutex_);
  spare_pieces_.push_back(std::move(piece));
}

void ReadAhead::remove(const Stream& stream) {
  const std::lock_guard lock(mutex_);
  std::erase_if(waiting_, [&](const auto& one) { return one.get() == &stream; });
}

}  // namespace flipbook
