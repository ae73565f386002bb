#include "formats/records/syntax/narrow_text.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

constexpr char32_t invisible = 0;

/// The character itself, or one of ASCII.
char32_t narrowed(char32_t c) {
  // The letters of Latin, Greek and Cyrillic.
  if (c >= 0xc0 && c < 0x530) return c;
  if (c >= 0xff01 && c <= 0xff5e) return c - 0xff01 + '!';
  if (c == 0xa0 || c == 0x3000 || c == 0x202f || (c >= 0x2000 && c <= 0x200a)) return ' ';
  if (c == 0xad || c == 0x2060 || c == 0xfeff || (c >= 0x200b && c <= 0x200f)) return invisible;
  if (c == 0x2212 || (c >= 0x2010 && c <= 0x2015)) return '-';
  if (c >= 0x2018 && c <= 0x201f) return c < 0x201c ? '\'' : '"';
  // The digits of Arabic, Persian, Devanagari, Bengali and Thai.
  for (const char32_t zero : std::u32string_view(U"٠۰०০๐")) {
    if (c >= zero && c <= zero + 9) return c - zero + '0';
  }
  if (c == U'【' || c == U'】') return c == U'【' ? '(' : ')';
  if (c == U'、' || c == U'。') return ',';
  if (c == U'→') return '>';
  if (c == U'│' || c == U'┃' || c == U'║') return '|';
  if (c >= 0x2500 && c <= 0x257f) return '-';
  return c == U'·' || c == U'…' ? '.' : c;
}

}  // namespace

std::size_t break_within_move(std::string_view line, std::string_view rest) {
  if (line.empty() || !is_letter(line.back())) return 0;
  const std::string_view margin = take_while(rest, [](char c) { return c == '>' || c == ' '; });
  const auto is_column = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'h'; };
  const std::size_t size = line.size();
  const bool ends_in_move = size >= 5 && is_column(line[size - 1]) && is_digit(line[size - 2]) &&
                            is_column(line[size - 3]) && is_digit(line[size - 4]);
  const bool goes_on =
      !rest.empty() && is_digit(rest[0]) && (rest.size() == 1 || rest[1] == '\n' || is_column(rest[1]));
  return ends_in_move && goes_on ? 1 + margin.size() : 0;
}

void NarrowText::blank(std::string_view part) {
  const auto offset = static_cast<std::size_t>(part.data() - text().data());
  if (places_.empty()) {
    narrow_ = original_;
    for (std::size_t i = 0; i <= original_.size(); ++i) places_.push_back(original_.data() + i);
  }
  narrow_.replace(offset, part.size(), part.size(), ' ');
}

void NarrowText::assign(std::string_view original) {
  original_ = original;
  places_.clear();
  if (any_byte(original, [](Bytes16 bytes) { return (bytes >= 0x80) | (bytes == '\n'); })) make_narrow(original);
}

void NarrowText::make_narrow(std::string_view original) {
  // No character grows, but for a stray byte.
  constexpr std::size_t most_growth = 3;
  const std::size_t room = most_growth * original.size();
  FLIPBOOK_PER_THREAD(bytes, std::vector<char>);
  FLIPBOOK_PER_THREAD(places, std::vector<const char*>);
  if (places.size() <= room) bytes.resize(room + 1), places.resize(room + 1);
  char* const first = bytes.data();
  char* end = first;
  const char** place = places.data();
  while (!original.empty()) {
    if (original[0] == '\n') original.remove_prefix(break_within_move(between(first, end), original.substr(1)));
    const char* start = original.data();
    const std::string_view plain = take_while(original, [](char c) { return is_ascii(c) && c != '\0' && c != '\n'; });
    end = std::copy(plain.begin(), plain.end(), end);
    for (const char& c : plain) *place++ = &c;
    if (!plain.empty()) continue;
    const char32_t wide = take_character(original);
    const char32_t character = narrowed(wide);
    const char* before = end;
    if (character >= 0x80) {
      const std::string_view spelled = wide == replacement_character ? "\ufffd" : between(start, original.data());
      for (const char c : spelled) *end++ = c;
    } else if (character != invisible) {
      *end++ = static_cast<char>(character);
    }
    // A word processor makes one long dash of the two hyphens that spell a pass.
    if (wide == U'—' && between(first, end).ends_with(" -") && original.starts_with(' ')) *end++ = '-';
    place = std::fill_n(place, end - before, start);
  }
  *place++ = end_of(original_);
  narrow_.assign(first, end);
  places_.assign(places.data(), place);
}

}  // namespace flipbook
