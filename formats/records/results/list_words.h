#pragma once

// The numbers and marks that a line of any results list is made of.

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "core/base/text.h"
#include "core/record/result.h"

namespace flipbook {

/// Removes the character, and any space before it, if it comes next.
inline bool take_mark(std::string_view& text, char mark) {
  const std::string_view rest = trim_front(text);
  if (rest.starts_with(mark)) text = rest.substr(1);
  return rest.starts_with(mark);
}

/// Removes a player's number from the front, and returns it without its zeros; none if there is none. `??????` and 0
/// are the unknown player, who has an empty one.
inline std::optional<std::string_view> take_player_id(std::string_view& text) {
  constexpr std::size_t most_digits = 9;
  std::string_view rest = trim_front(text);
  if (!take_while(rest, [](char c) { return c == '?'; }).empty()) return text = rest, "";
  std::string_view digits = take_while(rest, is_digit);
  if (digits.empty() || digits.size() > most_digits) return std::nullopt;
  take_while(digits, [](char c) { return c == '0'; });
  text = rest;
  return digits;
}

/// Removes a number of discs from the front, which may have a half.
[[gnu::always_inline]] inline std::optional<Margin> take_disc_count(std::string_view& text) {
  text = trim_front(text);
  const std::string_view written = take_while(text, [](char c) { return is_digit(c) || c == '.' || c == ','; });
  if (written.size() == 2 && is_digit(written[0]) && is_digit(written[1]))
    return Margin::of(10 * (written[0] - '0') + written[1] - '0');
  std::string number(written);
  std::ranges::replace(number, ',', '.');
  return number.find('.') <= 3 || number.size() <= 3 ? parse_margin(number) : std::nullopt;
}

/// Black's discs, and the rest of the board for White; none if there are too many.
inline std::optional<std::array<Margin, 2>> discs_with_rest(std::optional<Margin> black) {
  const int rest = Margin::of(64).thousandths - black.value_or(Margin{}).thousandths;
  if (!black || black->thousandths < 0 || rest < 0) return std::nullopt;
  return std::array{*black, Margin{rest}};
}

}  // namespace flipbook
