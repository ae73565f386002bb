// By each format's own library: libarchive neither checks gzip's checksum, nor says what follows a stream, nor hands
// over what a slow pipe has sent so far.

#include "formats/packing/decompression.h"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include <span>

#include "core/base/text.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

enum class Step : std::uint8_t { goes_on, ended, damaged };

/// Decodes one stream.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  virtual ~Decoder() = default;
  /// Takes what it uses off the front of both.
  virtual Step decode(std::span<char>& in, std::span<char>& out) = 0;
};

/// zlib, bzip2 and xz give their buffers the same names.
template <class Stream, class Decode>
auto run_on(Stream& stream, std::span<char>& in, std::span<char>& out, Decode decode) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(in.data());
  stream.avail_in = static_cast<unsigned>(in.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = static_cast<unsigned>(out.size());
  const auto status = decode();
  in = in.last(stream.avail_in);
  out = out.last(stream.avail_out);
  return status;
}

class GzipDecoder : public Decoder {
 public:
  GzipDecoder() {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }
  Step decode(std::span<char>& in, std::span<char>& out) override {
    const int status = run_on(stream_, in, out, [this] { return inflate(&stream_, Z_NO_FLUSH); });
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    return status == Z_STREAM_END                    ? Step::ended
           : status == Z_OK || status == Z_BUF_ERROR ? Step::goes_on
                                                     : Step::damaged;
  }

 private:
  z_stream stream_{};
};

class Bzip2Decoder : public Decoder {
 public:
  Bzip2Decoder() {
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }
  Step decode(std::span<char>& in, std::span<char>& out) override {
    const int status = run_on(stream_, in, out, [this] { return BZ2_bzDecompress(&stream_); });
    if (status == BZ_MEM_ERROR) throw std::bad_alloc();
    return status == BZ_STREAM_END ? Step::ended : status == BZ_OK ? Step::goes_on : Step::damaged;
  }

 private:
  bz_stream stream_{};
};

class XzDecoder : public Decoder {
 public:
  XzDecoder() {
    // The highest of xz's own levels needs 65 MiB.
    constexpr std::uint64_t most_memory = 512 << 20;
    if (lzma_stream_decoder(&stream_, most_memory, 0) != LZMA_OK) throw std::bad_alloc();
  }
  ~XzDecoder() override { lzma_end(&stream_); }
  Step decode(std::span<char>& in, std::span<char>& out) override {
    const lzma_ret status = run_on(stream_, in, out, [this] { return lzma_code(&stream_, LZMA_RUN); });
    if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
    if (status == LZMA_MEMLIMIT_ERROR) throw Failure("it needs more than 512 MiB to unpack; unpack it into a pipe");
    return status == LZMA_STREAM_END                       ? Step::ended
           : status == LZMA_OK || status == LZMA_BUF_ERROR ? Step::goes_on
                                                           : Step::damaged;
  }

 private:
  lzma_stream stream_{};
};

class ZstdDecoder : public Decoder {
 public:
  ZstdDecoder() {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~ZstdDecoder() override { ZSTD_freeDStream(stream_); }
  Step decode(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(stream_, &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_isError(status) != 0 && contains(ZSTD_getErrorName(status), "not enough memory")) throw std::bad_alloc();
    if (ZSTD_isError(status) != 0 && contains(ZSTD_getErrorName(status), "memory"))
      throw Failure("it needs more than 128 MiB to unpack; unpack it into a pipe");
    return status == 0 ? Step::ended : ZSTD_isError(status) != 0 ? Step::damaged : Step::goes_on;
  }

 private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

std::unique_ptr<Decoder> decoder_for(Packing packing) {
  switch (packing) {
    case Packing::gzip: return std::make_unique<GzipDecoder>();
    case Packing::bzip2: return std::make_unique<Bzip2Decoder>();
    case Packing::xz: return std::make_unique<XzDecoder>();
    case Packing::zstd: return std::make_unique<ZstdDecoder>();
    default:
      throw Failure("other data follows the compressed data, and is not read; give each part as a file of its own");
  }
}

class DecompressedSource : public Source {
 public:
  DecompressedSource(std::unique_ptr<Source> packed, std::shared_ptr<ExpansionMeter> meter)
      : packed_(std::move(packed)), meter_(std::move(meter)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    std::span<char> room(buffer, size);
    while (room.size() == size) {
      if (step_ == Step::damaged) throw Failure("the compressed data is damaged");
      if (!decoder_ && !start_stream()) return 0;
      if (waiting_.empty() && !may_have_output_ && !refill()) throw Failure("the compressed data is cut short");
      step_ = decoder_->decode(waiting_, room);
      may_have_output_ = room.empty() && step_ == Step::goes_on;
      if (step_ == Step::ended) decoder_.reset();
    }
    meter_->add_unpacked(size - room.size());
    return size - room.size();
  }

  bool is_idle() override { return waiting_.empty() && !may_have_output_ && packed_->is_idle(); }

 private:
  static constexpr std::size_t longest_magic = 6;
  static constexpr std::size_t piece_bytes = 64 << 10;

  /// Adds to the few bytes that are waiting. False at the end.
  bool refill() {
    const std::size_t kept = waiting_.size();
    std::copy(waiting_.begin(), waiting_.end(), piece_.begin());
    waiting_ = {piece_.data(), kept};
    const std::size_t got = packed_->read(piece_.data() + kept, piece_.size() - kept);
    waiting_ = {piece_.data(), kept + got};
    return got > 0;
  }

  bool start_stream() {
    do {
      // Tapes and some tools pad a file with zeros.
      while (!waiting_.empty() && waiting_[0] == '\0') waiting_ = waiting_.subspan(1);
    } while (waiting_.size() < longest_magic && refill());
    if (!waiting_.empty()) decoder_ = decoder_for(packing_of_content({waiting_.data(), waiting_.size()}));
    return decoder_ != nullptr;
  }

  std::unique_ptr<Source> packed_;
  std::shared_ptr<ExpansionMeter> meter_;
  std::string piece_ = std::string(piece_bytes, '\0');
  /// The part of `piece_` that is read and not yet used.
  std::span<char> waiting_;
  std::unique_ptr<Decoder> decoder_;
  Step step_ = Step::goes_on;
  bool may_have_output_ = false;
};

}  // namespace

std::unique_ptr<Source> decompress(std::unique_ptr<Source> packed, std::shared_ptr<ExpansionMeter> meter) {
  return std::make_unique<DecompressedSource>(std::move(packed), std::move(meter));
}

}  // namespace flipbook
