#include "formats/packing/whole_file.h"

#include <limits>

#include "formats/packing/decompression.h"
#include "formats/system/failure.h"

namespace flipbook {

WholeFile read_whole_file(const std::string& path) try {
  auto raw = std::make_unique<PeekableSource>(open_file(path));
  const Packing packing = packing_of_content(raw->peek(magic_bytes, magic_bytes));
  std::unique_ptr<Source> bytes = std::move(raw);
  if (is_compression(packing)) {
    const auto meter = std::make_shared<ExpansionMeter>();
    bytes = decompress(ExpansionMeter::count_packed(std::move(bytes), meter), meter);
  }
  return {read_all(*bytes, std::numeric_limits<std::size_t>::max()), packing};
} catch (const Failure& failure) {
  throw Failure(path + ": " + failure.what());
}

}  // namespace flipbook
