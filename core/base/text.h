#pragma once

// Small ASCII helpers that do not depend on the locale.

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace flipbook {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c | 0x20) : c; }
constexpr char to_upper(char c) { return is_letter(c) ? static_cast<char>(c & ~0x20) : c; }

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
constexpr bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }
/// A literal's few characters are compared in place, which is much quicker than a call.
template <std::size_t size>
[[gnu::always_inline]] constexpr bool contains(const char (&characters)[size], char c) {
  bool is_found = false;
#pragma GCC unroll 16
  for (std::size_t i = 0; i + 1 < size; ++i) is_found |= characters[i] == c;
  return is_found;
}

constexpr std::string_view trim_front(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return trim_front(text);
}

/// Also removes any of `others`, a literal or a view, from both ends.
template <class Characters = std::string_view>
constexpr std::string_view trim(std::string_view text, const Characters& others) {
  while (!text.empty() && (is_space(text.back()) || contains(others, text.back()))) text.remove_suffix(1);
  while (!text.empty() && (is_space(text.front()) || contains(others, text.front()))) text.remove_prefix(1);
  return text;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return to_lower(x) == to_lower(y); });
}

constexpr bool starts_ignoring_case(std::string_view text, std::string_view start) {
  return equal_ignoring_case(text.substr(0, start.size()), start);
}

constexpr bool ends_ignoring_case(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && equal_ignoring_case(text.substr(text.size() - end.size()), end);
}

/// Whether `text` is one of `words`, in any letter case.
constexpr bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  // A plain loop, which the compiler inlines and works out for each literal word.
  for (const std::string_view word : words) {  // NOLINT(readability-use-anyofallof)
    if (text.size() == word.size() && equal_ignoring_case(text, word)) return true;
  }
  return false;
}

/// Removes and returns what comes before the next `separator`; the separator goes too.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Removes and returns the leading characters that pass the test. Inlined, since a test that is a function would
/// otherwise be called through its address.
template <class Test>
[[gnu::always_inline]] constexpr std::string_view take_while(std::string_view& text, Test test) {
  std::size_t length = 0;
  while (length < text.size() && test(text[length])) ++length;
  const std::string_view part = text.substr(0, length);
  text.remove_prefix(length);
  return part;
}

constexpr std::string_view between(const char* begin, const char* end) {
  return {begin, static_cast<std::size_t>(end - begin)};
}
constexpr const char* end_of(std::string_view text) { return text.data() + text.size(); }

template <class Integer>
bool read_integer(std::string_view text, Integer& value) {
  if (text.starts_with('+')) text.remove_prefix(1);
  // Most are counts of discs, for which `from_chars` is several times slower.
  if (text.size() == 2 && is_digit(text[0]) && is_digit(text[1])) {
    value = static_cast<Integer>((text[0] - '0') * 10 + text[1] - '0');
    return true;
  }
  if (text.empty() || !(is_digit(text[0]) || text[0] == '-')) return false;
  const auto [stop, error] = std::from_chars(text.data(), end_of(text), value);
  return error == std::errc{} && stop == end_of(text);
}

/// The whole of `text` as an integer. GCC returns a small optional through memory, which takes longer than the parsing,
/// so the optional is made in the caller.
template <class Integer = int>
[[gnu::always_inline]] inline std::optional<Integer> parse_integer(std::string_view text) {
  Integer value{};
  return read_integer(text, value) ? std::optional(value) : std::nullopt;
}

}  // namespace flipbook
