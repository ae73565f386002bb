#include "formats/encoding/legacy_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "formats/encoding/converter.h"
#include "formats/encoding/encoding.h"

namespace flipbook {
namespace {

constexpr std::string_view cyrillic = "windows-1251";
constexpr std::string_view central_european = "windows-1250";

unsigned byte_at(std::string_view text, std::size_t at) {
  return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
}
bool is_within(unsigned byte, unsigned least, unsigned most) { return byte >= least && byte <= most; }

/// For a run of bytes above 127 that is a word of another script.
std::string_view encoding_of_script(std::string_view run) {
  const auto all = [&](std::size_t first, std::size_t step, unsigned least, unsigned most) {
    for (std::size_t at = first; at < run.size(); at += step) {
      if (!is_within(byte_at(run, at), least, most)) return false;
    }
    return true;
  };
  if (all(1, 1, 0xe0, 0xff) || run.size() % 2 != 0) return cyrillic;
  return all(0, 2, 0xb0, 0xc8) && all(1, 2, 0xa1, 0xfe) ? "euc-kr" : "gbk";
}

/// For one byte within a Latin word: where it is a letter, if Latin-1 makes it a sign or a capital.
std::string_view encoding_of_letter(unsigned byte, char before, char after) {
  const bool follows_small_letter = is_letter(before) && !is_upper(before);
  const bool is_inside = is_letter(before) && is_letter(after);
  if (follows_small_letter && (byte == 0x8a || byte == 0x8e || byte == 0x8f)) return "macintosh";
  if (is_within(byte, 0x81, 0x83) || is_within(byte, 0x87, 0x89) || (is_inside && is_within(byte, 0x84, 0x86)))
    return "cp850";
  if (byte == 0xf0 || byte == 0xfe || byte == 0xde || byte == 0xdd) return "windows-1254";
  const bool is_polish = byte == 0xb3 || byte == 0xb9 || byte == 0xbf || byte == 0xbe || byte == 0xa3 || byte == 0xaf;
  if (is_polish && (is_letter(before) || byte != 0xbf)) return central_european;
  return is_inside && (byte == 0x8d || byte == 0x9d || is_within(byte, 0xa1, 0xa9)) ? central_european : "";
}

/// Real Japanese has kana or common kanji, which start below 0xa0. Other scripts come out as half-width kana.
bool has_common_japanese(std::string_view run) {
  return std::ranges::any_of(run, [](char c) { return is_within(static_cast<unsigned char>(c), 0x81, 0x9f); });
}

}  // namespace

bool looks_japanese(std::string_view line, bool earlier_lines_did) {
  bool evidence = earlier_lines_did;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t start = i;
    std::size_t characters = 0;
    bool has_common_lead = false;
    for (; i < line.size() && !is_ascii(line[i]); ++characters) {
      const auto lead = static_cast<unsigned char>(line[i++]);
      if (lead >= 0xa1 && lead <= 0xdf) continue;
      const auto trail = i < line.size() ? static_cast<unsigned char>(line[i++]) : 0;
      if (lead == 0x80 || lead == 0xa0 || lead > 0xfc || trail < 0x40 || trail == 0x7f || trail > 0xfc) return false;
      has_common_lead |= lead < 0xa0;
    }
    const bool within_word = (start > 0 && is_letter(line[start - 1])) || (i < line.size() && is_letter(line[i]));
    evidence |= has_common_lead ? characters > 1 || !within_word : characters > 2 && !within_word;
  }
  return evidence;
}

std::string doubt_about_encoding(std::string_view line, bool was_read_as_japanese) {
  // Western words seldom have so many accents running.
  constexpr std::size_t shortest_foreign_word = 3;
  if (was_read_as_japanese && has_common_japanese(line)) return {};
  for (std::string_view rest = line; take_while(rest, is_ascii), !rest.empty();) {
    const char before = rest.data() == line.data() ? ' ' : rest.data()[-1];
    const std::string_view run = take_while(rest, std::not_fn(is_ascii));
    const char after = rest.empty() ? ' ' : rest[0];
    const bool is_rule = run.find_first_not_of(run[0]) == std::string_view::npos;
    const bool is_in_word = is_letter(before) || is_letter(after);
    std::string likelier;
    if (run.size() >= shortest_foreign_word - (is_in_word ? 0 : 1) && !is_rule) likelier = encoding_of_script(run);
    for (std::size_t i = 0; i < run.size() && is_in_word && likelier.empty(); ++i)
      likelier = encoding_of_letter(byte_at(run, i), i == 0 ? before : 'a', i + 1 == run.size() ? after : 'a');
    if (likelier.empty() || !is_known_encoding(likelier)) continue;
    const char* start = run.data();
    while (start > line.data() && is_letter(start[-1])) --start;
    const std::string_view word = between(start, end_of(take_while(rest, is_letter)));
    const std::string chosen = was_read_as_japanese ? "shift-jis" : "latin-1";
    return fmt::format(
        "the text is not UTF-8, and {} gives {}; if that is wrong, name the encoding: --encoding {} gives {}", chosen,
        quoted_briefly(Converter(chosen).converted(word)), likelier,
        quoted_briefly(Converter(likelier).converted(word)));
  }
  return {};
}

}  // namespace flipbook
