// A bzip2 stream is a header, blocks that do not depend on each other, and a checksum of their checksums. Each block,
// and the end, starts with a marker of 48 bits, at any bit of a byte. So blocks are found by their markers, and libbz2
// is given each as the start of a stream of its own. A marker's bits may also occur within a block, which then shows
// by asking for more.

#include "formats/packing/bzip2_decoder.h"

#include <bzlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "formats/system/system.h"
#include "formats/system/task_queue.h"

namespace flipbook::unpacking {
namespace {

/// Counted from the start of the first stream.
using BitPlace = std::uint64_t;

constexpr std::uint64_t block_marker = 0x314159265359;
constexpr std::uint64_t end_marker = 0x177245385090;
constexpr BitPlace marker_bits = 48;
constexpr BitPlace checksum_bits = 32;
constexpr BitPlace header_bits = 32;
/// No block is this long: it has 900,000 symbols at most, of up to 20 bits.
constexpr BitPlace longest_block = 3 * 8 << 20;

/// Whether a byte can be the one before that in which a marker ends. Few can, which spares most of a search.
constexpr std::array<bool, 256> may_precede_marker_end = [] {
  std::array<bool, 256> may{};
  for (int bits_in_last = 1; bits_in_last <= 8; ++bits_in_last)
    may[block_marker >> bits_in_last & 0xff] = may[end_marker >> bits_in_last & 0xff] = true;
  return may;
}();

/// The waiting bytes of an input, as bits.
class BitWindow {
 public:
  BitWindow(PackedInput& in, BitPlace& first) : in_(in), first_(first) {}

  BitPlace end() const { return first_ + 8 * BitPlace{in_.waiting().size()}; }
  /// Reads until the bits before `place` are there.
  bool reaches(BitPlace place, bool may_wait = true) {
    while (end() < place) {
      if ((!may_wait && in_.is_idle()) || !in_.refill()) return false;
    }
    return true;
  }
  std::uint64_t bits(BitPlace from, BitPlace count) const {
    std::uint64_t value = 0;
    const BitPlace whole_end = (from + count + 7) / 8 * 8;
    for (BitPlace place = from / 8 * 8; place < whole_end; place += 8) value = value << 8 | byte_at(place);
    return value >> (whole_end - from - count) & ((std::uint64_t{1} << count) - 1);
  }
  void drop_before(BitPlace place) {
    in_.use(static_cast<std::size_t>((place - first_) / 8));
    first_ = place / 8 * 8;
  }

  /// The first marker that starts at `from` or later. Nothing if the input ends or is quiet, or no block is so long.
  std::optional<BitPlace> find_marker(BitPlace from, bool may_wait) {
    constexpr std::uint64_t mask = (std::uint64_t{1} << marker_bits) - 1;
    std::uint64_t recent = 0;
    for (BitPlace next = from / 8 * 8 + 8; next < from + longest_block && reaches(next, may_wait); next += 8) {
      recent = recent << 8 | byte_at(next - 8);
      if (!may_precede_marker_end[recent >> 8 & 0xff]) continue;
      for (BitPlace after = 8; after-- > 0;) {
        const std::uint64_t last = recent >> after & mask;
        if ((last == block_marker || last == end_marker) && next >= from + marker_bits + after)
          return next - after - marker_bits;
      }
    }
    return std::nullopt;
  }

 private:
  std::uint64_t byte_at(BitPlace place) const {
    return static_cast<unsigned char>(in_.waiting()[static_cast<std::size_t>((place - first_) / 8)]);
  }

  PackedInput& in_;
  BitPlace& first_;
};

/// What a block needs while it is decoded. It is used again and again, so that it stays in the processor's cache.
class BlockMemory {
 public:
  /// Only long runs of one byte make a block longer than this, and the rest of it is then decoded in its turn.
  static constexpr std::size_t plain_bytes = 2 << 20;

  /// Gives up all that was taken. libbz2 jumps about in 3.6 MB, which is quicker in large pages.
  void reset(bool wants_large_pages) {
    void* start = bytes_.get();
    std::size_t space = size + large_page;
    start_ = static_cast<char*>(std::align(large_page, size, start, space));
    taken_ = plain_bytes;
    if (wants_large_pages && !std::exchange(has_large_pages_, true)) os::prefer_large_pages(start_, size);
  }
  std::span<char> plain() const { return {start_, plain_bytes}; }
  /// Null if there is not so much.
  void* take(std::size_t bytes) {
    constexpr std::size_t alignment = 64;
    if (bytes > size - taken_) return nullptr;
    return start_ + std::exchange(taken_, taken_ + (bytes + alignment - 1) / alignment * alignment);
  }

 private:
  static constexpr std::size_t large_page = 2 << 20;
  static constexpr std::size_t size = plain_bytes + 2 * large_page;

  std::unique_ptr<char[]> bytes_{new char[size + large_page]};
  char* start_ = nullptr;
  std::size_t taken_ = 0;
  bool has_large_pages_ = false;
};

/// One block on its way through libbz2.
class Bzip2Block {
 public:
  Bzip2Block(BitPlace start, BlockMemory memory)
      : start_(start), end_(start), fed_until_(start), memory_(std::move(memory)) {}
  Bzip2Block(const Bzip2Block&) = delete;

  /// Ends its use. libbz2 holds nothing else.
  BlockMemory give_up_memory() { return std::move(memory_); }
  BitPlace start() const { return start_; }
  BitPlace end() const { return end_; }
  /// Enough to repay a thread and large pages.
  bool is_long() const { return end_ - start_ > 8 * 4096; }

  /// Takes the block to end here. Its last byte is filled up from what follows, so libbz2 sees only the file's bits.
  void extend(const BitWindow& window, BitPlace end) {
    packed_.erase(0, std::exchange(packed_used_, 0));
    for (end_ = end; fed_until_ < end && fed_until_ + 8 <= window.end(); fed_until_ += 8)
      packed_ += static_cast<char>(window.bits(fed_until_, 8));
  }

  /// Gives no bytes, and no damage, if the block goes on beyond its supposed end.
  void decode() {
    if (stream_.state == nullptr) start_library();
    std::span<char> in = std::span(packed_).subspan(packed_used_);
    std::span<char> room = memory_.plain();
    const int status = run_on(stream_, in, room, [this] { return BZ2_bzDecompress(&stream_); });
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    packed_used_ = packed_.size() - in.size();
    is_damaged = status != BZ_OK;
    has_more = room.empty();
    bytes = {memory_.plain().data(), is_damaged ? 0 : BlockMemory::plain_bytes - room.size()};
  }

  std::string_view bytes;
  bool has_more = false;
  bool is_damaged = false;

 private:
  void start_library() {
    memory_.reset(is_long());
    stream_.opaque = &memory_;
    stream_.bzalloc = [](void* memory, int count, int size) {
      return static_cast<BlockMemory*>(memory)->take(static_cast<std::size_t>(count) * static_cast<std::size_t>(size));
    };
    stream_.bzfree = [](void* /*memory*/, void* /*part*/) {};
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

  BitPlace start_;
  BitPlace end_;
  BitPlace fed_until_;
  /// The largest size of block takes any.
  std::string packed_ = "BZh9";
  std::size_t packed_used_ = 0;
  BlockMemory memory_;
  bz_stream stream_{};
};

class Bzip2Decoder : public Decoder {
 public:
  explicit Bzip2Decoder(const int& threads) : threads_(threads) {}

  Step run(PackedInput& in, std::span<char>& out) override {
    BitWindow window(in, first_waiting_);
    if (!block_) return next_block(window);
    const std::size_t given = block_->bytes.copy(out.data(), out.size());
    out = out.subspan(given);
    block_->bytes.remove_prefix(given);
    if (block_->bytes.empty() && block_->has_more) block_->decode();
    if (block_->is_damaged) return Step::damaged;
    if (!block_->bytes.empty()) return Step::goes_on;
    window.drop_before(next_ = block_->end());
    spare_.push_back(std::exchange(block_, nullptr)->give_up_memory());
    return end_streams(window);
  }

  bool has_output() const override { return block_ != nullptr; }

 private:
  struct Ahead {
    std::unique_ptr<Bzip2Block> block;
    std::future<void> decoded;
  };

  static bool has_header(BitWindow& window, BitPlace place, bool may_wait) {
    constexpr std::uint64_t lowest = 0x425a6831;  // "BZh1"
    return window.reaches(place + header_bits, may_wait) && window.bits(place, header_bits) - lowest < 9;
  }

  std::unique_ptr<Bzip2Block> block_at(BitPlace start) {
    if (spare_.empty()) spare_.emplace_back();
    auto block = std::make_unique<Bzip2Block>(start, std::move(spare_.back()));
    spare_.pop_back();
    return block;
  }

  std::unique_ptr<Bzip2Block> take_first_ahead() {
    tasks_.finish(ahead_.front().decoded);
    std::unique_ptr<Bzip2Block> block = std::move(ahead_.front().block);
    ahead_.pop_front();
    return block;
  }

  /// Passes the ends and headers that are at hand, so that a quiet pipe is seen to have nothing more.
  Step end_streams(BitWindow& window) {
    while (window.reaches(next_ + marker_bits + checksum_bits, false) &&
           window.bits(next_, marker_bits) == end_marker) {
      if (window.bits(next_ + marker_bits, checksum_bits) != std::exchange(checksum_, 0)) return Step::damaged;
      window.drop_before(next_ = (next_ + marker_bits + checksum_bits + 7) / 8 * 8);
      if (!has_header(window, next_, false)) return Step::ended;
      next_ += header_bits;
    }
    return Step::goes_on;
  }

  Step next_block(BitWindow& window) {
    if (next_ == 0 && !has_header(window, 0, true)) return window.end() < header_bits ? Step::cut_short : Step::damaged;
    next_ = std::max(next_, header_bits);
    if (!window.reaches(next_ + marker_bits + checksum_bits)) return Step::cut_short;
    if (window.bits(next_, marker_bits) == end_marker) return end_streams(window);
    if (window.bits(next_, marker_bits) != block_marker) return Step::damaged;
    checksum_ = std::rotl(checksum_, 1) ^ static_cast<std::uint32_t>(window.bits(next_ + marker_bits, checksum_bits));
    look_ahead(window, next_);
    block_ = ahead_.empty() ? block_at(next_) : take_first_ahead();
    while (block_->bytes.empty() && !block_->is_damaged) {
      if (block_->end() - block_->start() > longest_block) return Step::damaged;
      if (!window.reaches(block_->end() + 1)) return Step::cut_short;
      const std::optional<BitPlace> marker = window.find_marker(block_->end() + 1, true);
      block_->extend(window, marker.value_or(window.end()));
      block_->decode();
    }
    if (!block_->is_damaged) look_ahead(window, block_->end());
    return Step::goes_on;
  }

  /// Starts on the blocks from this marker on that have arrived whole.
  void look_ahead(BitWindow& window, BitPlace from) {
    const auto wanted = static_cast<std::size_t>(threads_ > 1 ? threads_ + 1 : 0);
    while (!ahead_.empty() && ahead_.front().block->start() < from) take_first_ahead();
    for (looked_until_ = std::max(looked_until_, from);
         ahead_.size() < wanted && looked_until_ < from + longest_block;) {
      const std::optional<BitPlace> end = window.find_marker(looked_until_ + 1, false);
      if (!end) return;
      const BitPlace start = std::exchange(looked_until_, *end);
      if (window.bits(start, marker_bits) != block_marker) continue;
      Bzip2Block& block = *ahead_.emplace_back(Ahead{block_at(start), {}}).block;
      block.extend(window, *end);
      ahead_.back().decoded =
          tasks_.add(std::packaged_task<void()>([&block] { block.decode(); }), block.is_long() ? threads_ : 1);
    }
  }

  const int& threads_;
  BitPlace first_waiting_ = 0;
  /// Where the next marker is due.
  BitPlace next_ = 0;
  BitPlace looked_until_ = 0;
  std::uint32_t checksum_ = 0;
  /// The one whose bytes are being given out.
  std::unique_ptr<Bzip2Block> block_;
  std::deque<Ahead> ahead_;
  std::vector<BlockMemory> spare_;
  /// Last, so that its tasks end before their blocks do.
  TaskQueue tasks_;
};

}  // namespace

std::unique_ptr<Decoder> bzip2_decoder(const int& threads) { return std::make_unique<Bzip2Decoder>(threads); }

}  // namespace flipbook::unpacking
