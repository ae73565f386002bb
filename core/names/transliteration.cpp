#include "core/names/transliteration.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace flipbook {
namespace {

/// From а to я.
constexpr std::array<std::string_view, 32> cyrillic_letters{
    "a", "b", "v", "g", "d", "e",  "zh", "z",  "i",  "i",    "k", "l", "m", "n", "o",  "p",
    "r", "s", "t", "u", "f", "kh", "ts", "ch", "sh", "shch", "",  "y", "",  "e", "yu", "ya"};

/// The first rule that fits is taken: Japanese by the Hepburn and Kunrei systems, Slavic names in English, French and
/// German, and the Germanic vowels written as two.
constexpr auto same_sounds = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"shi", "si"}, {"chi", "ti"}, {"tsu", "tu"}, {"sy", "sh"}, {"tch", "ch"}, {"sch", "sh"}, {"ch", "ch"},
     {"fu", "hu"},  {"ji", "zi"},  {"ou", "o"},   {"ue", "u"},  {"oe", "o"},   {"ae", "a"},   {"ph", "f"},
     {"kh", "h"},   {"ck", "k"},   {"ca", "ka"},  {"co", "ko"}, {"cu", "ku"},  {"x", "ks"},   {"w", "v"},
     {"y", "i"},    {"ij", "i"},   {"ej", "ei"},  {"mb", "nb"}, {"mp", "np"},  {"æ", "a"},    {"œ", "o"}});

constexpr auto starts_rule = [] {
  std::array<bool, 256> starts{};
  for (const auto& rule : same_sounds) starts.at(static_cast<unsigned char>(rule.first[0])) = true;
  return starts;
}();

/// The letters at the start of `rest` that make one sound, and that sound.
std::pair<std::string_view, std::string_view> first_sound(std::string_view rest) {
  if (starts_rule[static_cast<unsigned char>(rest[0])]) {
    for (const auto& rule : same_sounds) {
      if (rule.first[0] == rest[0] && rest.starts_with(rule.first)) return rule;
    }
  }
  return {rest.substr(0, 1), rest.substr(0, 1)};
}

std::string in_latin_letters(std::string_view word) {
  if (std::ranges::all_of(word, is_ascii)) return std::string(word);
  std::string letters;
  while (!word.empty()) {
    const char32_t character = take_character(word);
    character >= U'а' && character <= U'я' ? void(letters += cyrillic_letters.at(character - U'а'))
                                           : append_utf8(letters, character);
  }
  return letters;
}

}  // namespace

std::string sound_of(std::string_view word) {
  if (std::ranges::any_of(word, is_digit)) return std::string(word);
  const std::string letters = in_latin_letters(word);
  std::string sound;
  for (std::string_view rest = letters; !rest.empty();) {
    const auto [written, heard] = first_sound(rest);
    rest.remove_prefix(written.size());
    // An h that only lengthens an o, as in Itoh.
    if (heard == "h" && sound.ends_with('o') && (rest.empty() || !contains("aeiou", rest[0]))) continue;
    for (const char c : heard) {
      if (!is_letter(c) || !sound.ends_with(c)) sound += c;
    }
  }
  return sound;
}

}  // namespace flipbook
