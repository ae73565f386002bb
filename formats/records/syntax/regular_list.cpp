#include "formats/records/syntax/regular_list.h"

#include "core/base/text.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

constexpr std::uint16_t a1_bytes = '1' << 8 | 'a';

/// How many squares, each with its separator, are found by looking at sixteen bytes at a time.
template <std::size_t step>
std::size_t count_whole_steps(std::string_view text) {
  constexpr std::size_t at_once = sizeof(Bytes16) / step;
  // One value for the column, one for the row, and so on, in every step.
  const auto repeated = [](std::uint64_t bytes) {
    if constexpr (step == 3) return Bytes16(Words2{bytes * 0x0001000001000001, bytes * 0x100000100 | bytes >> 16});
    return Bytes16(Words2{} + bytes * (step == 2 ? 0x0001000100010001 : 0x0000000100000001));
  };
  constexpr std::uint64_t step_bits = (std::uint64_t{1} << (8 * step)) - 1;
  const Bytes16 lower_case = repeated(0x20);
  const Bytes16 must_match = repeated(step_bits & ~std::uint64_t{0x0707});
  const Bytes16 a1 = repeated((load8(text.data()) & step_bits & ~std::uint64_t{0xffff}) | a1_bytes);
  const auto misfits_at = [&](std::size_t count) {
    return ((load16(text.data() + count * step) | lower_case) - a1) & must_match;
  };
  std::size_t count = 0;
  // Most lists are whole games, so nearly all of one is tested at once.
  constexpr std::size_t most_of_a_game = 56 / at_once * at_once;
  if (most_of_a_game * step + 1 <= text.size()) {
    Bytes16 misfits{};
#pragma GCC unroll 16
    for (std::size_t first = 0; first < most_of_a_game; first += at_once) misfits |= misfits_at(first);
    // Without separators, the last sixteen bytes are whole squares too.
    if (const std::size_t all = text.size() / step;
        step == 2 && all <= most_of_a_game + at_once && !any_set(misfits | misfits_at(all - at_once)))
      return all;
    if (!any_set(misfits)) count = most_of_a_game;
  }
  for (; count * step + sizeof(Bytes16) <= text.size(); count += at_once) {
    if (const Bytes16 misfits = misfits_at(count); any_set(misfits)) return count + leading_zeros(misfits) / step;
  }
  return count;
}

}  // namespace

void RegularList::measure(std::string_view text) {
  const auto is_separator = [](char c) { return contains(" ,;\t", c); };
  step_ = text[2] == '-' ? 3 : !is_separator(text[2]) ? 2 : !is_separator(text[3]) ? 3 : 4;
  if (!is_plain_square(place_of(2))) return;
  std::size_t count = step_ == 2   ? count_whole_steps<2>(text)
                      : step_ == 3 ? count_whole_steps<3>(text)
                                   : count_whole_steps<4>(text);
  const auto follows_separator = [&](const char* at) {
    return step_ == 2 || (at[-1] == start_[step_ - 1] && at[2 - static_cast<std::ptrdiff_t>(step_)] == start_[2]);
  };
  count = std::max<std::size_t>(count, 1);
  while (count * step_ + 2 <= text.size() && is_plain_square(place_of(count)) && follows_separator(place_of(count)))
    ++count;
  // As a10 does.
  const std::size_t end = (count - 1) * step_ + 2;
  if (end < text.size() && is_digit(text[end])) --count;
  if (count >= fewest_squares) size_ = count;
}

void RegularList::copy_places(const char** places) const {
  const char* at = start_;
#pragma GCC unroll 4
  for (std::size_t index = 0, step = step_, size = size_; index < size; ++index, at += step) places[index] = at;
}

void RegularList::copy_to(Square* squares) const {
  constexpr std::size_t at_once = sizeof(Bytes16);
  // Copies, since a square that is stored might be a member for all the compiler knows.
  const auto copy_all = [squares, start = start_, size = size_](std::size_t step, auto pairs_from) {
    const auto eight_codes = [&](std::size_t first) {
      const auto pairs = Pairs8(Bytes16(pairs_from(start + first * step)) - Bytes16(Pairs8{} + a1_bytes)) & 0x0707;
      return Bytes16(pairs | pairs >> 4);
    };
    const auto copy_sixteen = [&](std::size_t first) {
      const Bytes16 codes = __builtin_shufflevector(eight_codes(first), eight_codes(first + at_once / 2), 0, 2, 4, 6, 8,
                                                    10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
      store16(squares + first, codes);
    };
    for (std::size_t first = 0; first + at_once < size; first += at_once) copy_sixteen(first);
    copy_sixteen(size - at_once);
  };
  if (size_ < at_once) {
    for (std::size_t index = 0; index < size_; ++index) squares[index] = (*this)[index];
  } else if (step_ == 2) {
    copy_all(2, [](const char* at) { return Pairs8(load16(at)); });
  } else {
    copy_all(step_, [step = step_](const char* at) {
      const auto pair = [&](std::size_t index) {
        std::uint16_t bytes = 0;
        std::memcpy(&bytes, at + index * step, sizeof bytes);
        return bytes;
      };
      return Pairs8{pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7)};
    });
  }
}

}  // namespace flipbook
