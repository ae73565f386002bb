#pragma once

// Sixteen bytes at a time, in the instructions that every 64-bit processor has.

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace flipbook {

using Bytes16 = std::uint8_t __attribute__((vector_size(16)));
using SignedBytes16 = std::int8_t __attribute__((vector_size(16)));
using Chars16 = char __attribute__((vector_size(16)));
using Pairs8 = std::uint16_t __attribute__((vector_size(16)));
using Words2 = std::uint64_t __attribute__((vector_size(16)));

inline Bytes16 load16(const void* from) {
  Bytes16 bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

/// Eight bytes as a number, the first in its low byte.
inline std::uint64_t load8(const char* from) {
  std::uint64_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

/// Up to sixteen bytes, with zeros after them. Nothing beyond the text is read.
[[gnu::always_inline]] inline Bytes16 load_short(std::string_view text) {
  const char* from = text.data();
  const std::size_t size = text.size();
  if (size > 8) return Bytes16(Words2{load8(from), load8(from + size - 8) >> (8 * (16 - size))});
  const auto ends = [&]<class Part>(Part first, Part last) {
    std::memcpy(&first, from, sizeof first);
    std::memcpy(&last, from + size - sizeof last, sizeof last);
    return first | std::uint64_t{last} << (8 * (size - sizeof last));
  };
  return Bytes16(Words2{size >= 4   ? ends(std::uint32_t{}, std::uint32_t{})
                        : size >= 2 ? ends(std::uint16_t{}, std::uint16_t{})
                        : size == 1 ? ends(std::uint8_t{}, std::uint8_t{})
                                    : 0,
                        0});
}

/// What `load8` gives for a literal of eight bytes.
consteval std::uint64_t word_of(const char* literal) {
  std::uint64_t word = 0;
  for (int i = 7; i >= 0; --i) word = word << 8 | static_cast<unsigned char>(literal[i]);
  return word;
}

inline void store16(void* to, Bytes16 bytes) { std::memcpy(to, &bytes, sizeof bytes); }

inline bool any_set(Bytes16 bytes) { return (Words2(bytes)[0] | Words2(bytes)[1]) != 0; }

/// How many bytes come before the first that is not zero; 16 if all are.
inline std::size_t leading_zeros(Bytes16 bytes) {
  const auto words = Words2(bytes);
  return static_cast<std::size_t>(words[0] != 0 ? std::countr_zero(words[0]) : 64 + std::countr_zero(words[1])) / 8;
}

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
  static_assert(((wanted != '\0') && ...), "the last bytes are looked at with zeros after them");
  Bytes16 counts{};
  for (; text.size() > 16; text.remove_prefix(16)) counts -= (Bytes16(load16(text.data()) == wanted) | ...);
  const Bytes16 last = load_short(text);
  return count + sum_of(counts - (Bytes16(last == wanted) | ...));
}

/// How many bytes come before the first of `wanted`, or all of them. For short stretches, where a call would cost more.
template <char... wanted>
std::size_t length_before(std::string_view text) {
  std::size_t length = 0;
  for (; length + 16 <= text.size(); length += 16) {
    const auto found = Words2((Bytes16(load16(text.data() + length) == wanted) | ...));
    if (found[0] != 0) return length + static_cast<std::size_t>(std::countr_zero(found[0])) / 8;
    if (found[1] != 0) return length + 8 + static_cast<std::size_t>(std::countr_zero(found[1])) / 8;
  }
  while (length < text.size() && ((text[length] != wanted) && ...)) ++length;
  return length;
}

/// How many bytes come after the last `wanted`, or all of them.
template <char wanted>
std::size_t length_after(std::string_view text) {
  std::size_t length = 0;
  for (; length + 16 <= text.size(); length += 16) {
    const auto found = Words2(load16(text.data() + text.size() - length - 16) == wanted);
    if (found[1] != 0) return length + static_cast<std::size_t>(std::countl_zero(found[1])) / 8;
    if (found[0] != 0) return length + 8 + static_cast<std::size_t>(std::countl_zero(found[0])) / 8;
  }
  while (length < text.size() && text[text.size() - length - 1] != wanted) ++length;
  return length;
}

/// Bit n is the top bit of byte n.
inline unsigned top_bits(Bytes16 bytes) {
#if defined(__SSE2__)
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(Chars16(bytes)));
#elif defined(__wasm_simd128__)
  return __builtin_wasm_bitmask_i8x16(SignedBytes16(bytes));
#else
  const auto of_word = [](std::uint64_t word) {
    return static_cast<unsigned>((word & 0x8080808080808080) * 0x0002040810204081 >> 56);
  };
  return of_word(Words2(bytes)[0]) | of_word(Words2(bytes)[1]) << 8;
#endif
}

/// Whether two texts of a few bytes are equal, without a call.
inline bool are_equal(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() < 16) return !any_set(load_short(a) ^ load_short(b));
  const std::size_t last = a.size() - 16;
  Bytes16 differences = load16(a.data() + last) ^ load16(b.data() + last);
  for (std::size_t at = 0; at < last; at += 16) differences |= load16(a.data() + at) ^ load16(b.data() + at);
  return !any_set(differences);
}

/// Whether `test(Bytes16)` marks any byte of the text. A short text is tested with zeros after it.
template <class Test>
[[gnu::always_inline]] inline bool any_byte(std::string_view text, Test test) {
  if (text.size() < sizeof(Bytes16)) return any_set(Bytes16(test(load_short(text))));
  auto marks = Bytes16(test(load16(text.data() + text.size() - sizeof(Bytes16))));
  for (std::size_t at = 0; at + sizeof(Bytes16) < text.size(); at += sizeof(Bytes16))
    marks |= Bytes16(test(load16(text.data() + at)));
  return any_set(marks);
}

template <char... wanted>
bool has_any_of(std::string_view text) {
  return any_byte(text, [](Bytes16 bytes) { return ((bytes == wanted) | ...); });
}

inline std::size_t count_lines(std::string_view text) { return count_bytes<'\n'>(text); }

}  // namespace flipbook
