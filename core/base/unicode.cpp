#include "core/base/unicode.h"

#include <utf8proc.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace flipbook {
namespace {

const utf8proc_uint8_t* units_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto length = utf8proc_map(units_of(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  if (length < 0) return std::string(text);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text);
  return characters;
}

struct Decoded {
  char32_t character = replacement_character;
  /// 0 if there is none.
  std::uint32_t length = 0;
};

Decoded first_character(std::string_view text) {
  utf8proc_int32_t character = 0;
  const auto length = utf8proc_iterate(units_of(text), static_cast<utf8proc_ssize_t>(text.size()), &character);
  return length > 0 ? Decoded{static_cast<char32_t>(character), static_cast<std::uint32_t>(length)} : Decoded{};
}

bool is_all_ascii(std::string_view text) { return std::all_of(text.begin(), text.end(), is_ascii); }

void skip_ascii(std::string_view& text) {
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    if ((word & 0x8080808080808080) != 0) break;
  }
  take_while(text, is_ascii);
}

}  // namespace

std::size_t character_length(std::string_view text) { return first_character(text).length; }

char32_t take_character(std::string_view& text) {
  if (!text.empty() && is_ascii(text[0])) return static_cast<char32_t>(std::exchange(text, text.substr(1))[0]);
  const auto [character, length] = first_character(text);
  text.remove_prefix(length > 0 ? length : 1);
  return character;
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) return text.push_back(static_cast<char>(character));
  std::array<utf8proc_uint8_t, 4> units{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), units.data());
  text.append(units.begin(), units.begin() + length);
}

bool is_utf8(std::string_view text) {
  while (true) {
    skip_ascii(text);
    const std::size_t length = text.empty() ? 0 : character_length(text);
    if (length == 0) return text.empty();
    text.remove_prefix(length);
  }
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

std::string_view first_bytes(std::string_view text, std::size_t most) {
  if (text.size() <= most) return text;
  while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
  return text.substr(0, most);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = take_while(text, is_ascii).size();
  while (!text.empty()) {
    const char32_t character = take_character(text);
    width += character >= ' ' && character <= '~' ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
  }
  return width;
}

std::string without_accents(std::string_view text) {
  if (is_all_ascii(text)) return std::string(text);
  constexpr std::u32string_view struck = U"łŁøØđĐħĦı’‘–—";
  constexpr std::string_view plain = "lLoOdDhHi''--";
  std::string result;
  for (const char32_t character : characters_of(mapped(text, UTF8PROC_COMPAT))) {
    if (character < 0x80) {
      result += static_cast<char>(character);
      continue;
    }
    std::string letter;
    append_utf8(letter, character);
    if (const std::size_t found = struck.find(character); found != std::u32string_view::npos) letter = plain[found];
    // In scripts past Greek and Cyrillic, such as kana, a mark makes a different letter.
    const bool marks_are_accents = character < 0x530 || (character >= 0x1e00 && character < 0x2000);
    result += marks_are_accents ? mapped(letter, UTF8PROC_STRIPMARK) : letter;
  }
  return result;
}

void append_folded(std::string& result, std::string_view text) {
  std::string plain;
  if (!is_all_ascii(text)) text = plain = mapped(without_accents(text), UTF8PROC_CASEFOLD);
  text = trim(text);
  const std::size_t start = result.size();
  result.resize(start + text.size());
  char* end = result.data() + start;
  for (const char c : text) {
    if (!is_space(c) || end[-1] != ' ') *end++ = is_space(c) ? ' ' : to_lower(c);
  }
  result.resize(static_cast<std::size_t>(end - result.data()));
}

std::string folded(std::string_view text) {
  std::string result;
  append_folded(result, text);
  return result;
}

std::string with_one_capital(std::string_view word) {
  std::string result(word);
  result[0] = to_upper(result[0]);
  if (std::ranges::any_of(word, [](char c) { return is_ascii(c) && !is_upper(c); })) return result;
  const auto small = [](char32_t letter) {
    return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(letter)));
  };
  // Greek capitals show neither the accents nor a final sigma.
  const auto can_be_small = [&](char32_t letter) {
    return small(letter) != letter && (letter < 0x370 || letter > 0x3ff);
  };
  const std::u32string letters = characters_of(composed(word));
  if (!std::ranges::all_of(letters, can_be_small)) return result;
  result.clear();
  for (const char32_t letter : letters) append_utf8(result, result.empty() ? letter : small(letter));
  return result;
}

std::string composed(std::string_view text) { return is_all_ascii(text) ? std::string(text) : mapped(text, 0); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  const std::u32string from = characters_of(a);
  const std::u32string to = characters_of(b);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace flipbook
