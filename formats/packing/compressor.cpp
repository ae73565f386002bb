#include "formats/packing/compressor.h"

#include <bzlib.h>
#include <libdeflate.h>
#include <lzma.h>
#include <zstd.h>

#include <array>
#include <utility>

namespace flipbook {

struct Compressor::Codec {
  /// Returns the size that it filled of `Block::packed`, or 0 for lack of memory.
  std::size_t (*pack)(Block& block);
  std::size_t block_bytes;
  /// Keeps the memory of all the blocks in work under 48 MiB.
  int most_threads;
};

namespace {

std::size_t pack_gzip(Compressor::Block& block) {
  // Packs about as tightly as `gzip` does.
  constexpr int level = 7;
  if (!block.state) block.state.reset(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!block.state) return 0;
  return libdeflate_gzip_compress(static_cast<libdeflate_compressor*>(block.state.get()), block.plain.data(),
                                  block.plain.size(), block.packed.data(), block.packed.size());
}

std::size_t pack_bzip2(Compressor::Block& block) {
  constexpr int level = 9;
  auto size = static_cast<unsigned>(block.packed.size());
  return BZ2_bzBuffToBuffCompress(block.packed.data(), &size, block.plain.data(),
                                  static_cast<unsigned>(block.plain.size()), level, 0, 0) == BZ_OK
             ? size
             : 0;
}

std::size_t pack_xz(Compressor::Block& block) {
  constexpr std::uint32_t level = 3;
  lzma_options_lzma options{};
  lzma_lzma_preset(&options, level);
  options.dict_size = 1 << 20;
  std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
  std::size_t size = 0;
  const lzma_ret status = lzma_stream_buffer_encode(
      filters.data(), LZMA_CHECK_CRC64, nullptr, reinterpret_cast<const std::uint8_t*>(block.plain.data()),
      block.plain.size(), reinterpret_cast<std::uint8_t*>(block.packed.data()), &size, block.packed.size());
  return status == LZMA_OK ? size : 0;
}

std::size_t pack_zstd(Compressor::Block& block) {
  if (!block.state) block.state.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!block.state) return 0;
  auto* context = static_cast<ZSTD_CCtx*>(block.state.get());
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  const std::size_t size =
      ZSTD_compress2(context, block.packed.data(), block.packed.size(), block.plain.data(), block.plain.size());
  return ZSTD_isError(size) != 0 ? 0 : size;
}

const Compressor::Codec& codec_for(Packing packing) {
  static constexpr Compressor::Codec gzip{pack_gzip, 1 << 20, 10};
  // A little under bzip2's own block, which its first step may lengthen.
  static constexpr Compressor::Codec bzip2{pack_bzip2, 880'000, 4};
  static constexpr Compressor::Codec xz{pack_xz, 2 << 20, 2};
  static constexpr Compressor::Codec zstd{pack_zstd, 1 << 20, 6};
  return packing == Packing::gzip ? gzip : packing == Packing::bzip2 ? bzip2 : packing == Packing::xz ? xz : zstd;
}

void pack_block(const Compressor::Codec& codec, Compressor::Block& block) {
  // More than any of the four adds to data that does not shrink.
  block.packed.resize(block.plain.size() + block.plain.size() / 64 + 1024);
  block.packed_size = codec.pack(block);
  if (block.packed_size == 0) throw std::bad_alloc();
  block.plain.clear();
}

}  // namespace

Compressor::Compressor(Packing packing, int threads, std::function<void(std::string_view)> emit)
    : codec_(codec_for(packing)), threads_(std::min(threads, codec_.most_threads)), emit_(std::move(emit)) {}

void Compressor::write(std::string_view bytes) {
  while (!bytes.empty()) {
    if (has_begun_) block_.plain.reserve(codec_.block_bytes);
    const std::string_view part = bytes.substr(0, codec_.block_bytes - block_.plain.size());
    block_.plain += part;
    bytes.remove_prefix(part.size());
    if (block_.plain.size() == codec_.block_bytes) end_block();
  }
}

void Compressor::end_block() {
  has_begun_ = true;
  InWork& added = in_work_.emplace_back(InWork{std::exchange(block_, {}), {}});
  added.packing = tasks_.add(std::packaged_task<void()>([this, &added] { pack_block(codec_, added.block); }), threads_);
  // While this thread packs one, the others must not run out of blocks.
  emit_all_but(threads_ > 1 ? static_cast<std::size_t>(2 * threads_ - 1) : 0);
}

void Compressor::emit_all_but(std::size_t blocks) {
  while (in_work_.size() > blocks) {
    tasks_.finish(in_work_.front().packing);
    block_ = std::move(in_work_.front().block);
    in_work_.pop_front();
    emit_(std::string_view(block_.packed).substr(0, block_.packed_size));
  }
}

void Compressor::finish() {
  if (!block_.plain.empty() || !has_begun_) end_block();
  emit_all_but(0);
}

}  // namespace flipbook
