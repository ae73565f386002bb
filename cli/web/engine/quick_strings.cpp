// Emscripten's libraries come built for size. These take the place of the parts that reading spends its time in.

#include <algorithm>
#include <string>

#include "formats/system/byte_vector.h"

template class std::basic_string<char>;
#ifdef _LIBCPP_VERSION
// `std::to_string` ends in this one.
template std::basic_string<char>::basic_string(char*, char*);
#endif

namespace flipbook::web {

// The headers declare these names, so only the linker gets them.
const char* find_byte(const char* bytes, int wanted, std::size_t size) __asm__("memchr");

const char* find_byte(const char* bytes, int wanted, std::size_t size) {
  const auto byte = static_cast<std::uint8_t>(wanted);
#ifdef __wasm__
  // `strnlen` may give more than there is.
  constexpr std::size_t page_bytes = 64 << 10;
  size = std::min(size, __builtin_wasm_memory_size(0) * page_bytes - reinterpret_cast<std::size_t>(bytes));
#endif
  for (; size >= sizeof(Bytes16); size -= sizeof(Bytes16), bytes += sizeof(Bytes16)) {
    if (const unsigned found = top_bits(Bytes16(load16(bytes) == byte))) return bytes + std::countr_zero(found);
  }
  const auto at = static_cast<std::size_t>(std::countr_zero(top_bits(Bytes16(load_short({bytes, size}) == byte))));
  return at < size ? bytes + at : nullptr;
}

int compare_bytes(const char* one, const char* other, std::size_t size) __asm__("memcmp");

int compare_bytes(const char* one, const char* other, std::size_t size) {
  std::size_t at = 0;
  while (size - at > sizeof(Bytes16) && !any_set(load16(one + at) ^ load16(other + at))) at += sizeof(Bytes16);
  const std::size_t rest = std::min(size - at, sizeof(Bytes16));
  const unsigned differing = top_bits(Bytes16(load_short({one + at, rest}) != load_short({other + at, rest})));
  at += static_cast<std::size_t>(std::countr_zero(differing));
  return differing == 0 ? 0 : static_cast<std::uint8_t>(one[at]) - static_cast<std::uint8_t>(other[at]);
}

}  // namespace flipbook::web
