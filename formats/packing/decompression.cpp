// By each format's own library: libarchive neither checks gzip's checksum, nor says what follows a stream, nor hands
// over what a slow pipe has sent so far.

#include "formats/packing/decompression.h"

#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include "core/base/text.h"
#include "formats/packing/bzip2_decoder.h"
#include "formats/system/failure.h"

namespace flipbook::unpacking {
namespace {

/// For a library that takes its input as it comes.
class StreamDecoder : public Decoder {
 public:
  Step run(PackedInput& in, std::span<char>& out) final {
    if (in.waiting().empty() && !has_output_ && !in.refill()) return Step::cut_short;
    std::span<char> rest = in.waiting();
    const Step step = decode(rest, out);
    in.use(in.waiting().size() - rest.size());
    has_output_ = out.empty();
    return step;
  }
  bool has_output() const final { return has_output_; }

 private:
  /// Takes what it uses off the front of both.
  virtual Step decode(std::span<char>& in, std::span<char>& out) = 0;

  bool has_output_ = false;
};

class GzipDecoder : public StreamDecoder {
 public:
  GzipDecoder() {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }
  Step decode(std::span<char>& in, std::span<char>& out) override {
    const int status = run_on(stream_, in, out, [this] { return inflate(&stream_, Z_NO_FLUSH); });
    return status == Z_STREAM_END                    ? Step::ended
           : status == Z_OK || status == Z_BUF_ERROR ? Step::goes_on
                                                     : Step::damaged;
  }

 private:
  z_stream stream_{};
};

class XzDecoder : public StreamDecoder {
 public:
  XzDecoder() {
    // The highest of xz's own levels needs 65 MiB.
    constexpr std::uint64_t most_memory = 512 << 20;
    if (lzma_stream_decoder(&stream_, most_memory, 0) != LZMA_OK) throw std::bad_alloc();
  }
  ~XzDecoder() override { lzma_end(&stream_); }
  Step decode(std::span<char>& in, std::span<char>& out) override {
    const lzma_ret status = run_on(stream_, in, out, [this] { return lzma_code(&stream_, LZMA_RUN); });
    if (status == LZMA_MEMLIMIT_ERROR) throw Failure("it needs more than 512 MiB to unpack; unpack it into a pipe");
    return status == LZMA_STREAM_END                       ? Step::ended
           : status == LZMA_OK || status == LZMA_BUF_ERROR ? Step::goes_on
                                                           : Step::damaged;
  }

 private:
  lzma_stream stream_{};
};

class ZstdDecoder : public StreamDecoder {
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
    if (ZSTD_isError(status) != 0 && contains(ZSTD_getErrorName(status), "memory"))
      throw Failure("it needs more than 128 MiB to unpack; unpack it into a pipe");
    return status == 0 ? Step::ended : ZSTD_isError(status) != 0 ? Step::damaged : Step::goes_on;
  }

 private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

std::unique_ptr<Decoder> decoder_for(Packing packing, const int& threads) {
  switch (packing) {
    case Packing::gzip: return std::make_unique<GzipDecoder>();
    case Packing::bzip2: return bzip2_decoder(threads);
    case Packing::xz: return std::make_unique<XzDecoder>();
    case Packing::zstd: return std::make_unique<ZstdDecoder>();
    default:
      throw Failure("other data follows the compressed data, and is not read; give each part as a file of its own");
  }
}

class DecompressedSource : public Decompression {
 public:
  DecompressedSource(std::unique_ptr<Source> packed, std::shared_ptr<ExpansionMeter> meter)
      : packed_(std::move(packed)), meter_(std::move(meter)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    std::span<char> room(buffer, size);
    while (room.size() == size) {
      if (step_ == Step::damaged) throw Failure("the compressed data is damaged");
      if (step_ == Step::cut_short) {
        packed_.require_sound_end();
        throw Failure("the compressed data is cut short");
      }
      if (!decoder_ && !start_stream()) return 0;
      step_ = decoder_->run(packed_, room);
      if (step_ == Step::ended) decoder_.reset();
    }
    meter_->add_unpacked(size - room.size());
    return size - room.size();
  }

  bool is_idle() override {
    return packed_.waiting().empty() && !(decoder_ && decoder_->has_output()) && packed_.is_idle();
  }
  void allow_threads(int threads) override { threads_ = threads; }

 private:
  static constexpr std::size_t longest_magic = 6;

  bool start_stream() {
    do {
      // Tapes and some tools pad a file with zeros.
      while (!packed_.waiting().empty() && packed_.waiting()[0] == '\0') packed_.use(1);
    } while (packed_.waiting().size() < longest_magic && packed_.refill());
    const std::string_view head(packed_.waiting().data(), packed_.waiting().size());
    if (head.size() < longest_magic) packed_.require_sound_end();
    if (!head.empty()) decoder_ = decoder_for(packing_of_content(head), threads_);
    return decoder_ != nullptr;
  }

  PackedInput packed_;
  std::shared_ptr<ExpansionMeter> meter_;
  int threads_ = 1;
  std::unique_ptr<Decoder> decoder_;
  Step step_ = Step::goes_on;
};

}  // namespace
}  // namespace flipbook::unpacking

std::unique_ptr<flipbook::Decompression> flipbook::decompress(std::unique_ptr<Source> packed,
                                                              std::shared_ptr<ExpansionMeter> meter) {
  return std::make_unique<unpacking::DecompressedSource>(std::move(packed), std::move(meter));
}
