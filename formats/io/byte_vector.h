#pragma once

// Sixteen bytes at a time, in the instructions that every 64-bit processor has.

#include <cstdint>
#include <cstring>
#include <string_view>

namespace flipbook {

using Bytes16 = std::uint8_t __attribute__((vector_size(16)));
using SignedBytes16 = std::int8_t __attribute__((vector_size(16)));
using Pairs8 = std::uint16_t __attribute__((vector_size(16)));
using Words2 = std::uint64_t __attribute__((vector_size(16)));

inline Bytes16 load16(const void* from) {
  Bytes16 bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

inline void store16(void* to, Bytes16 bytes) { std::memcpy(to, &bytes, sizeof bytes); }

inline bool any_set(Bytes16 bytes) { return (Words2(bytes)[0] | Words2(bytes)[1]) != 0; }

/// The sum of the bytes, which must be below 256.
inline unsigned sum_of(Bytes16 bytes) {
  return static_cast<unsigned>(((Words2(bytes)[0] + Words2(bytes)[1]) * 0x0101010101010101) >> 56);
}

template <char... wanted>
std::size_t count_bytes(std::string_view text) {
  constexpr std::size_t stretch = 15 * 16;
  std::size_t count = 0;
  for (; text.size() >= stretch; text.remove_prefix(stretch)) {
    Bytes16 counts{};
    for (std::size_t i = 0; i < stretch; i += 16) counts -= (Bytes16(load16(text.data() + i) == wanted) | ...);
    count += sum_of(counts);
  }
  for (const char c : text) count += ((c == wanted) || ...) ? 1 : 0;
  return count;
}

inline std::size_t count_lines(std::string_view text) { return count_bytes<'\n'>(text); }

}  // namespace flipbook
