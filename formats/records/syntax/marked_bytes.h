#pragma once

// Cutting a line into short words, 64 bytes at a time.

#include <utility>

#include "core/base/text.h"
#include "formats/system/byte_vector.h"

namespace flipbook {

/// Calls `visit(std::size_t)` for each byte that `test(Bytes16)` marks, or with `only_changes` for each at which that
/// changes. The bytes before and after the text count as marked. Words vary in width, so no branch depends on one byte.
/// It ends soon after `goes_on` is cleared.
template <bool only_changes, class Test, class Visit>
[[gnu::always_inline]] inline void for_each_marked(std::string_view text, Test test, Visit visit,
                                                   const bool& goes_on = true) {
  constexpr std::size_t window = 64;
  std::uint64_t is_last_marked = 1;
  for (std::size_t start = 0; start <= text.size() && goes_on; start += window) {
    const std::string_view part = text.substr(start, window);
    std::uint64_t marks = part.size() < window ? std::uint64_t{1} << part.size() : 0;
    const std::uint64_t within = 2 * marks - 1;
    for (std::size_t at = 0; at < part.size(); at += sizeof(Bytes16))
      marks |= std::uint64_t{top_bits(Bytes16(test(load_short(part.substr(at, sizeof(Bytes16))))))} << at;
    if constexpr (only_changes) marks ^= marks << 1 | std::exchange(is_last_marked, marks >> (window - 1));
    for (marks &= within; marks != 0; marks &= marks - 1)
      visit(start + static_cast<std::size_t>(std::countr_zero(marks)));
  }
}

/// Calls `visit(std::string_view)` for each run of the bytes that `is_gap(Bytes16)` does not mark.
template <class Test, class Visit>
[[gnu::always_inline]] inline void for_each_word_between(std::string_view text, Test is_gap, Visit visit,
                                                         const bool& goes_on = true) {
  const char* start = nullptr;
  for_each_marked<true>(
      text, is_gap,
      [&](std::size_t at) __attribute__((always_inline)) {
        start == nullptr ? void(start = text.data() + at)
                         : visit(between(std::exchange(start, nullptr), text.data() + at));
      },
      goes_on);
}

}  // namespace flipbook
