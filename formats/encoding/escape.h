#pragma once

// Users' text, made safe for each place that it is written to.

#include <string>
#include <string_view>

#include "core/base/wording.h"
#include "formats/system/buffer.h"

namespace flipbook {

/// Control characters, direction overrides and stray bytes are spelled out, as in `\t` or `\x1b`.
void write_printable(Buffer& out, std::string_view text);
std::string printable(std::string_view text);
/// Whether it is all visible ASCII, which `write_printable` leaves as it is.
bool is_plain_ascii(std::string_view text);

/// Copies the text, and returns whether it is plain ASCII with none of the `specials`.
template <char... specials>
bool copy_if_plain_ascii(char* to, std::string_view text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t unusual = 0;
  const auto copy = [&]<class Word>(std::size_t offset, Word word) {
    std::memcpy(&word, text.data() + offset, sizeof word);
    std::memcpy(to + offset, &word, sizeof word);
    unusual |=
        static_cast<Word>(word | (word + ones) | (word - ' ' * ones) | (((word ^ specials * ones) - ones) | ... | 0));
  };
  if (text.size() >= 8) {
    // Steps that stop at the last word cover any usual name without a branch on its length.
    const std::size_t last = text.size() - 8;
    for (const std::size_t offset : {0U, 8U, 16U, 24U}) copy(std::min(offset, last), std::uint64_t{});
    for (std::size_t offset = 32; offset < text.size(); offset += 8) copy(std::min(offset, last), std::uint64_t{});
  } else if (text.size() >= 4) {
    copy(0, std::uint32_t{});
    copy(text.size() - 4, std::uint32_t{});
  } else {
    for (std::size_t offset = 0; offset < text.size(); ++offset) copy(offset, std::uint8_t{});
  }
  return (unusual & 0x80 * ones) == 0;
}

/// With its quotes. `<` is escaped too, so that the result is safe within a page's script element.
void write_json_string(Buffer& out, std::string_view text);

/// For an element's text or an attribute in double quotes, in XML, SVG or HTML. Returns false if the text held a
/// control character that XML cannot express; it is then replaced.
bool write_xml_text(Buffer& out, std::string_view text);

/// Quoted if need be. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
void write_csv_cell(Buffer& out, std::string_view text);
/// Takes that apostrophe off again.
std::string_view without_formula_guard(std::string_view cell);

/// One part of a file name: no slashes, no leading dot or hyphen, nothing that Windows forbids, and of bounded length.
std::string file_name_part(std::string_view text);

}  // namespace flipbook
