// An SVG's reader picks the font, so text is fitted by an estimate: widths at or above those of DejaVu Sans, which is
// among the widest of the usual sans-serif faces.

#include <algorithm>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/diagrams/drawing.h"
#include "formats/encoding/escape.h"

namespace flipbook::diagrams {
namespace {

/// Widths are in hundredths of the type's size.
constexpr int em = 100;
constexpr int smallest_type_percent = 62;

constexpr auto ascii_widths = [] {
  std::array<std::uint8_t, 128> widths{};
  for (std::size_t c = 0; c < widths.size(); ++c) widths.at(c) = is_upper(static_cast<char>(c)) ? 76 : 64;
  const auto set = [&](std::string_view characters, std::uint8_t width) {
    for (const char c : characters) widths.at(static_cast<std::size_t>(c)) = width;
  };
  set(" ijlIJ.,'", 32);
  set("frt:;|!-/\\()[]", 41);
  set("#&+<=>^~", 84);
  set("mwMW@%", em);
  return widths;
}();

/// Removes the first character and returns its width.
int take_width(std::string_view& text) {
  const std::string_view before = text;
  const char32_t character = take_character(text);
  if (character < ascii_widths.size()) return ascii_widths[character];
  const std::size_t columns = display_width(between(before.data(), text.data()));
  constexpr char32_t end_of_latin = 0x250;
  return columns == 0 ? 0 : character < end_of_latin ? 80 : 105;
}

int estimated_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += take_width(text);
  return width;
}

std::string cut_to_width(std::string_view text, int width) {
  std::string_view rest = text;
  const char* end = text.data();
  for (int left = width - em; !rest.empty() && (left -= take_width(rest)) >= 0;) end = rest.data();
  return std::string(trim(between(text.data(), end))) + "…";
}

}  // namespace

Words fitted(Font font, Point place, std::string_view text, int room) {
  Words words{font, place, is_plain_ascii(text) ? std::string(text) : composed(printable(text)), room};
  const int regular_room = room * (font.bold ? em * 9 / 10 : em);
  const int width = estimated_width(words.text);
  if (width * font.size <= regular_room) return words;
  words.font.size = std::max(regular_room / width, font.size * smallest_type_percent / 100);
  if (width * words.font.size > regular_room) words.text = cut_to_width(words.text, regular_room / words.font.size);
  return words;
}

}  // namespace flipbook::diagrams
