// Emscripten's libraries come built for size. These take the place of the parts that reading spends its time in.

#include <emscripten/heap.h>

#include <algorithm>
#include <string>

#include "formats/system/byte_vector.h"

template class std::basic_string<char>;

namespace flipbook::web {

// The headers declare these names, so only the linker gets them.
const char* find_byte(const char* bytes, int wanted, std::size_t size) __asm__("memchr");

const char* find_byte(const char* bytes, int wanted, std::size_t size) {
  const auto byte = static_cast<std::uint8_t>(wanted);
  // `strnlen` may give more than there is.
  size = std::min(size, emscripten_get_heap_size() - reinterpret_cast<std::size_t>(bytes));
  for (; size >= sizeof(Bytes16); size -= sizeof(Bytes16), bytes += sizeof(Bytes16)) {
    if (const auto found = Bytes16(load16(bytes) == byte); any_set(found)) return bytes + leading_zeros(found);
  }
  for (; size > 0; --size, ++bytes) {
    if (static_cast<std::uint8_t>(*bytes) == byte) return bytes;
  }
  return nullptr;
}

int compare_bytes(const char* one, const char* other, std::size_t size) __asm__("memcmp");

int compare_bytes(const char* one, const char* other, std::size_t size) {
  std::size_t at = 0;
  while (at + sizeof(std::uint64_t) <= size && load8(one + at) == load8(other + at)) at += sizeof(std::uint64_t);
  while (at < size && one[at] == other[at]) ++at;
  return at == size ? 0 : static_cast<std::uint8_t>(one[at]) - static_cast<std::uint8_t>(other[at]);
}

}  // namespace flipbook::web
