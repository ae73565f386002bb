#include "formats/encoding/escape.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/result.h"

namespace flipbook {
namespace {

constexpr bool is_visible_ascii(char c) { return static_cast<unsigned char>(c - ' ') < 0x7f - ' '; }

constexpr bool is_control(char32_t c) {
  return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
         c == 0xfeff;
}

/// Copies visible ASCII other than the `specials`, and hands `escape` each other character with its bytes.
template <char... specials, class Escape>
void write_escaped(Buffer& out, std::string_view text, Escape escape) {
  while (true) {
    out << take_while(text, [](char c) { return is_visible_ascii(c) && ((c != specials) && ...); });
    if (text.empty()) return;
    const char* start = text.data();
    const char32_t character = take_character(text);
    escape(character, between(start, text.data()));
  }
}

bool is_stray_byte(char32_t character, std::string_view bytes) {
  return character == replacement_character && bytes.size() == 1;
}

bool could_be_formula(std::string_view cell) {
  const std::string_view bare = cell.substr(std::min(cell.find_first_not_of('\''), cell.size()));
  return !bare.empty() && contains("=+-@\t\r", bare[0]) && !parse_margin(cell);
}

}  // namespace

bool is_plain_ascii(std::string_view text) { return std::all_of(text.begin(), text.end(), is_visible_ascii); }

void write_printable(Buffer& out, std::string_view text) {
  if (char* at = out.room(text.size()); copy_if_plain_ascii(at, text)) return out.advance_to(at + text.size());
  write_escaped(out, text, [&](char32_t character, std::string_view bytes) {
    if (character == '\t' || character == '\n') {
      out << (character == '\t' ? "\\t" : "\\n");
    } else if (is_stray_byte(character, bytes) || (is_control(character) && character < 0x80)) {
      out << fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    } else if (is_control(character)) {
      out << fmt::format("\\u{:04x}", static_cast<unsigned>(character));
    } else {
      out << bytes;
    }
  });
}

std::string printable(std::string_view text) {
  if (std::string plain(text); copy_if_plain_ascii(plain.data(), text)) return plain;
  Buffer out;
  write_printable(out, text);
  return std::string(out.view());
}

void write_json_string(Buffer& out, std::string_view text) {
  char* at = out.room(text.size() + 2);
  if (copy_if_plain_ascii<'"', '\\', '<'>(at + 1, text)) {
    at[0] = at[text.size() + 1] = '"';
    return out.advance_to(at + text.size() + 2);
  }
  out << '"';
  write_escaped<'"', '\\', '<'>(out, text, [&](char32_t character, std::string_view bytes) {
    if (character == '"' || character == '\\' || character == '\n') {
      out << '\\' << (character == '\n' ? 'n' : bytes[0]);
    } else if (character == '<' || is_control(character) || is_stray_byte(character, bytes)) {
      out << fmt::format("\\u{:04x}", static_cast<unsigned>(character));
    } else {
      out << bytes;
    }
  });
  out << '"';
}

bool write_xml_text(Buffer& out, std::string_view text) {
  bool exact = true;
  write_escaped<'&', '<', '>', '"'>(out, text, [&](char32_t character, std::string_view bytes) {
    if (character == '&' || character == '"') {
      out << (character == '&' ? "&amp;" : "&quot;");
    } else if (character == '<' || character == '>') {
      out << (character == '<' ? "&lt;" : "&gt;");
    } else if ((character < ' ' && !contains("\t\n\r", bytes[0])) || character == 0xfffe || character == 0xffff ||
               is_stray_byte(character, bytes)) {
      // No longer than what it replaces, so that a name stays within its limit.
      out << (bytes.size() == 1 ? "_" : "\uFFFD");
      exact = false;
    } else if (is_control(character)) {
      out << "&#" << static_cast<unsigned>(character) << ';';
    } else {
      out << bytes;
    }
  });
  return exact;
}

void write_csv_cell(Buffer& out, std::string_view text) {
  const bool guard = could_be_formula(text);
  const bool quote = std::any_of(text.begin(), text.end(), [](char c) {
    return c == ',' || c == '"' || c == ';' || c == '\n' || c == '\r' || c == '\t';
  });
  if (quote) out << '"';
  if (guard) out << '\'';
  for (std::size_t mark = 0; quote && (mark = text.find('"')) != std::string_view::npos; text.remove_prefix(mark + 1)) {
    out << text.substr(0, mark + 1) << '"';
  }
  out << text;
  if (quote) out << '"';
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && could_be_formula(cell) ? cell.substr(1) : cell;
}

std::string file_name_part(std::string_view text) {
  Buffer out;
  write_escaped<'/', '\\', ':', '*', '?', '"', '<', '>', '|'>(
      out, first_bytes(trim(text), 80), [&](char32_t character, std::string_view bytes) {
        out << (character < 0x80 || is_control(character) || is_stray_byte(character, bytes) ? "_" : bytes);
      });
  std::string part(out.empty() ? "unknown" : out.view());
  if (part.front() == '.' || part.front() == '-') part.front() = '_';
  if (part.back() == '.') part.back() = '_';
  return part;
}

}  // namespace flipbook
