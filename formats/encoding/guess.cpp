#include "formats/encoding/guess.h"

#include <unicode/ucsdet.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/encoding/converter.h"
#include "formats/system/function_table.h"
#include "library_files.h"

namespace flipbook {
namespace {

// clang-format off
#define FLIPBOOK_DETECTOR_FUNCTIONS(X)                                                                                 \
  X(ucsdet_close) X(ucsdet_detectAll) X(ucsdet_getConfidence) X(ucsdet_getName) X(ucsdet_open) X(ucsdet_setText)
// clang-format on

struct DetectorLibrary {
  FLIPBOOK_DETECTOR_FUNCTIONS(FLIPBOOK_FUNCTION_MEMBER)
};

/// ICU is slow to start, and most text needs no guess.
const DetectorLibrary& detector_library() {
#ifdef FLIPBOOK_ICU_LIBRARY
  static const os::Library file = library_for("guessing the encoding", FLIPBOOK_ICU_LIBRARY);
  static const DetectorLibrary library{FLIPBOOK_DETECTOR_FUNCTIONS(FLIPBOOK_LOADED_FUNCTION)};
#else
  static const DetectorLibrary library{FLIPBOOK_DETECTOR_FUNCTIONS(FLIPBOOK_LINKED_FUNCTION)};
#endif
  return library;
}

/// ICU's confidence, corrected for what game records are like.
double likelihood_of(std::string_view encoding, int confidence) {
  // ICU gives this to text that is merely well-formed in Shift-JIS or the like, as most Western names are.
  constexpr int without_evidence = 10;
  constexpr double worth_without_evidence = 1.5;
  // One name that comes often can speak loudly for another Latin encoding, yet far more records are in Latin-1.
  constexpr double weight_of_other_latin = 0.05;
  if (is_one_of(encoding, {"shift_jis", "gb18030", "big5", "euc-jp", "euc-kr"}) && confidence == without_evidence)
    return worth_without_evidence;
  const bool is_other_latin = is_one_of(encoding, {"iso-8859-2", "windows-1250", "iso-8859-9", "windows-1254"});
  return confidence * (is_other_latin ? weight_of_other_latin : 1);
}

/// The likeliest first. ICU's confidence runs from 1 to 100.
std::vector<std::string> suggested_encodings(std::string_view sample, int least_confidence) {
  const DetectorLibrary& icu = detector_library();
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, decltype(&ucsdet_close)> detector(icu.ucsdet_open(&status), icu.ucsdet_close);
  icu.ucsdet_setText(detector.get(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = icu.ucsdet_detectAll(detector.get(), &count, &status);
  std::multimap<double, std::string, std::greater<>> by_likelihood;
  for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
    const std::string name = icu.ucsdet_getName(match, &status);
    const int confidence = icu.ucsdet_getConfidence(match, &status);
    if (confidence >= least_confidence && is_known_encoding(name))
      by_likelihood.emplace(likelihood_of(name, confidence), name);
  }
  std::vector<std::string> names;
  for (const auto& entry : by_likelihood) names.push_back(entry.second);
  return names;
}

/// The detector is made for prose, and among moves it would overlook a few names. So it gets the lines once, and then
/// the names in them again and again.
std::string weighted_sample(std::string_view lines) {
  // Measured on small tables: with less, names in kanji pass for Latin-1; with more, one accent is too little to go by.
  constexpr std::size_t weight_of_names = 5;
  // ICU reads 8,000 bytes.
  constexpr std::size_t most_bytes_of_lines = 8000 / (1 + weight_of_names);
  // Below `@` lie the digits and separators, and none of the second bytes of Shift-JIS.
  const auto is_in_name = [](char c) { return c == ' ' || !is_ascii(c) || c >= '@'; };
  std::string names;
  for (std::string_view rest = lines; take_while(rest, std::not_fn(is_in_name)), !rest.empty();) {
    if (const std::string_view cell = take_while(rest, is_in_name); !std::ranges::all_of(cell, is_ascii))
      names.append(cell) += ' ';
  }
  std::string sample(lines.substr(0, lines.find(' ', most_bytes_of_lines)).substr(0, 2 * most_bytes_of_lines));
  const std::size_t size = (1 + weight_of_names) * sample.size();
  for (sample += ' '; sample.size() <= size && !names.empty();) sample += names;
  return sample;
}

/// ICU counts only what speaks for an encoding, so one may win that turns names into “c’†, ÍõÁÖ or Pawe³.
bool is_gibberish(std::string_view text) {
  constexpr std::size_t characters_for_an_oddity = 8;
  constexpr std::size_t most_accents_running = 3;
  const auto is_sign = [](char32_t c) {
    return (c > U'\u00a0' && c < U'À') || (c >= U'ˆ' && c <= U'˝') || (c >= U'–' && c <= U'◿');
  };
  std::size_t characters = 0;
  std::size_t oddities = 0;
  std::size_t accents_running = 0;
  for (char32_t before = 0; !text.empty();) {
    const char32_t character = take_character(text);
    if (character >= 0x80 && character < 0xa0) return true;
    characters += character >= 0x80 ? 1 : 0;
    if (character == before) continue;
    accents_running = character > U'\u00a0' && character <= U'ž' ? accents_running + 1 : 0;
    oddities += (is_sign(character) && is_sign(before)) || accents_running > most_accents_running ? 1 : 0;
    const bool follows_letter = before >= 'a' && before <= 'z';
    oddities += follows_letter && std::u32string_view(U"±³¶¹¼¾¿").find(character) != std::u32string_view::npos ? 1 : 0;
    before = character;
  }
  return oddities * characters_for_an_oddity > characters;
}

/// Some iconvs refuse the codes that an encoding leaves to its users, and some make these of them.
bool has_private_characters(std::string_view text) {
  while (!text.empty()) {
    if (const char32_t character = take_character(text); character >= 0xe000 && character <= 0xf8ff) return true;
  }
  return false;
}

bool is_wide(std::string_view encoding) { return encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32"); }

}  // namespace

std::string guess_narrow_encoding(std::string_view lines) {
  for (const std::string& name : suggested_encodings(weighted_sample(lines), 1)) {
    if (name.starts_with("UTF")) continue;
    Converter converter(name);
    const std::string text = converter.converted(lines);
    const bool has_single_bytes = count_characters(text) == lines.size();
    if (!converter.has_replaced() && !(has_single_bytes ? is_gibberish(text) : has_private_characters(text)))
      return name;
  }
  return {};
}

std::string guess_wide_encoding(std::string_view head) {
  // ICU gives 10 to any bytes, and 10 more for each Latin letter among the first 15 characters.
  constexpr int least_confidence = 30;
  for (const std::string& name : suggested_encodings(head, least_confidence)) {
    if (is_wide(name) && is_free_of_controls(Converter(name).converted(head))) return name;
  }
  return {};
}

bool is_free_of_controls(std::string_view bytes) {
  return std::ranges::none_of(
      bytes, [](char c) { return is_ascii(c) && c < ' ' && !is_space(c) && c != '\x1a' && c != '\x1b'; });
}

}  // namespace flipbook
