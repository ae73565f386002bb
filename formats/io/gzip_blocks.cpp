#include "formats/io/gzip_blocks.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

namespace flipbook {

std::size_t gzip_block(std::string_view plain, int level, std::string& packed) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) return 0;
  return libdeflate_gzip_compress(compressor.get(), plain.data(), plain.size(), packed.data(), packed.size());
}

GzipLevels::GzipLevels(std::string_view first_block) {
  constexpr std::size_t sample_bytes = 256 << 10;
  constexpr int quickest_level = 4;
  // The rest of the 5 % is for cutting into blocks, and for a sample that flatters.
  constexpr std::size_t allowed_thousandths = 30;
  const std::string_view sample = first_block.substr(first_block.size() - std::min(first_block.size(), sample_bytes));
  std::string packed(2 * sample.size(), '\0');
  std::size_t size = gzip_block(sample, tight_level, packed);
  const std::size_t limit = size + size * allowed_thousandths / 1000;
  for (int level = tight_level - 1; level >= quickest_level && size > 0; --level) {
    const std::size_t looser = gzip_block(sample, level, packed);
    if (looser > limit) {
      hundredths_ -= static_cast<int>(hundred * (limit - size) / (looser - size));
      return;
    }
    hundredths_ -= hundred;
    size = looser;
  }
}

int GzipLevels::next() {
  carried_ += hundredths_;
  const int level = carried_ / hundred;
  carried_ %= hundred;
  return level;
}

}  // namespace flipbook
