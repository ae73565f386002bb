#include "formats/packing/gzip_blocks.h"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace flipbook {
namespace {

/// zlib's usual level is `gzip`'s. 0 for lack of memory.
std::size_t size_by_gzip(std::string_view plain, std::string& packed) {
  z_stream stream{};
  if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) return 0;
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(plain.data()));
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.size() - stream.avail_out;
}

}  // namespace

std::size_t gzip_block(std::string_view plain, int level, std::string& packed) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) return 0;
  return libdeflate_gzip_compress(compressor.get(), plain.data(), plain.size(), packed.data(), packed.size());
}

GzipLevels::GzipLevels(std::string_view first_block) {
  constexpr std::size_t sample_bytes = 256 << 10;
  constexpr int quickest_level = 4;
  constexpr int tightest_level = 8;
  // The rest of the 5 % is for cutting into blocks, and for a sample that flatters.
  constexpr std::size_t allowed_thousandths = 24;
  const std::string_view sample = first_block.substr(first_block.size() - std::min(first_block.size(), sample_bytes));
  std::string packed(2 * sample.size(), '\0');
  const std::size_t limit = size_by_gzip(sample, packed) * (1000 + allowed_thousandths) / 1000;
  std::size_t looser = 0;
  for (int level = quickest_level; level <= tightest_level; ++level) {
    const std::size_t size = gzip_block(sample, level, packed);
    hundredths_ = level * hundred;
    if (size <= limit) {
      if (looser > 0) hundredths_ -= static_cast<int>(hundred * (limit - size) / (looser - size));
      return;
    }
    looser = size;
  }
}

int GzipLevels::next() {
  carried_ += hundredths_;
  const int level = carried_ / hundred;
  carried_ %= hundred;
  return level;
}

}  // namespace flipbook
