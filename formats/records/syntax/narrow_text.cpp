#include "formats/records/syntax/narrow_text.h"

#include "core/text.h"
#include "formats/io/unicode.h"

namespace flipbook {
namespace {

constexpr char32_t invisible = 0;

char32_t narrowed(char32_t c) {
  if (c >= 0xff01 && c <= 0xff5e) return c - 0xff01 + '!';
  if (c == 0xa0 || c == 0x3000 || c == 0x202f || (c >= 0x2000 && c <= 0x200a)) return ' ';
  if (c == 0xad || c == 0x2060 || c == 0xfeff || (c >= 0x200b && c <= 0x200f)) return invisible;
  if (c == 0x2212 || (c >= 0x2010 && c <= 0x2015)) return '-';
  if (c >= 0x2018 && c <= 0x201f) return c < 0x201c ? '\'' : '"';
  if (c == U'、') return ',';
  if (c == U'→') return '>';
  if (c == U'│' || c == U'┃' || c == U'║') return '|';
  if (c >= 0x2500 && c <= 0x257f) return '-';
  return c == U'·' || c == U'…' ? '.' : c;
}

}  // namespace

NarrowText::NarrowText(std::string_view original) : original_(original) {
  if (std::all_of(original.begin(), original.end(), is_ascii)) return;
  while (!original.empty()) {
    const char* start = original.data();
    const char32_t wide = take_character(original);
    const char32_t character = narrowed(wide);
    if (character != invisible) append_utf8(narrow_, character);
    // A word processor makes one long dash of the two hyphens that spell a pass.
    const bool stands_alone = narrow_.ends_with(" -") && original.starts_with(' ');
    if (wide == U'—' && stands_alone) narrow_ += '-';
    places_.resize(narrow_.size(), start);
  }
  places_.push_back(end_of(original_));
}

}  // namespace flipbook
