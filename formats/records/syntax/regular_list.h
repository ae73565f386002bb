#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/rules/square.h"

namespace flipbook {

/// Whether the two bytes are a square of the 8×8 board.
constexpr bool is_plain_square(const char* at) {
  return (static_cast<unsigned char>((at[0] | 0x20) - 'a') | static_cast<unsigned char>(at[1] - '1')) < 8;
}
constexpr Square plain_square(const char* at) { return {(at[0] | 0x20) - 'a', at[1] - '1'}; }

/// For lists such as "f5 d6 2. c3 d3 3. c4", which are not regular. Removes squares with the spaces and numbers that
/// follow them, and calls `visit(place)` for each. The last square is left, since more may be joined to it.
template <class Visit>
void take_inner_squares(std::string_view& text, Visit visit) {
  const char* at = text.data();
  const char* const end = end_of(text);
  if (text.size() < 2 || !is_plain_square(at)) return;
  while (end - at > 2 && contains(" ,\t", at[2])) {
    const char* next = at + 3;
    while (next < end && (is_digit(*next) || contains(" ,\t.)", *next))) ++next;
    if (end - next < 2 || !is_plain_square(next) || (end - next > 2 && !contains(" ,\t", next[2]))) break;
    visit(std::exchange(at, next));
  }
  text = between(at, end);
}

/// Squares of the 8×8 board with the same separator, or none, between each two: "f5d6c3", "F5 D6 C3", "f5, d6, c3".
/// Most of nearly every list is such a stretch, so whatever scans typed moves takes it in one step.
class RegularList {
 public:
  /// A shorter one is not worth the step, and counts as none.
  static constexpr std::size_t fewest_squares = 6;

  /// The one with which the text starts.
  explicit RegularList(std::string_view text) : start_(text.data()) {
    if (text.size() >= 2 * fewest_squares && is_plain_square(start_)) measure(text);
  }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  /// From the first square to the end of the last.
  std::size_t bytes() const { return empty() ? 0 : bytes_before_last() + 2; }
  std::size_t bytes_before_last() const { return empty() ? 0 : (size_ - 1) * step_; }
  /// The character after the first square.
  char follower() const { return start_[2]; }
  const char* place_of(std::size_t index) const { return start_ + index * step_; }
  Square operator[](std::size_t index) const { return plain_square(place_of(index)); }
  void copy_to(Square* squares) const;
  void copy_places(const char** places) const;

 private:
  void measure(std::string_view text);

  const char* start_;
  std::size_t step_ = 2;
  std::size_t size_ = 0;
};

}  // namespace flipbook
