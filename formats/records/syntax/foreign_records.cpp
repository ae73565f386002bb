#include "formats/records/syntax/foreign_records.h"

#include "core/base/text.h"
#include "formats/records/syntax/numbered_squares.h"

namespace flipbook {
namespace {

/// Every record shows its kind within this many bytes, so a long line costs no more than a short one.
constexpr std::size_t bytes_that_tell_format = 256;

bool take_foreign_mark(std::string_view& text, char mark) {
  text = trim_front(text);
  if (!text.starts_with(mark)) return false;
  text = trim_front(text.substr(1));
  return true;
}

bool starts_tree(std::string_view text) {
  return take_foreign_mark(text, '(') && take_foreign_mark(text, ';') && !take_while(text, is_letter).empty() &&
         text.starts_with('[');
}

bool starts_tag_pair(std::string_view text) {
  return take_foreign_mark(text, '[') && !take_while(text, is_letter).empty() && take_foreign_mark(text, '"') &&
         contains(text, "\"]");
}

bool starts_position(std::string_view line) {
  const std::string_view squares = take_while(line, [](char c) { return contains("XO*-.", c); });
  return squares.size() == 64 && squares.find_first_of("XO") != std::string_view::npos;
}

}  // namespace

bool starts_json_object(std::string_view text) {
  text = text.substr(0, bytes_that_tell_format);
  if (!take_foreign_mark(text, '{') || !take_foreign_mark(text, '"')) return false;
  take_until(text, '"');
  if (!take_foreign_mark(text, ':') || text.empty()) return false;
  return contains("\"[{-", text[0]) || is_digit(text[0]) ||
         is_one_of(take_while(text, is_letter), {"true", "false", "null"});
}

bool is_ios_line(std::string_view line) {
  const std::size_t digits = take_while(line, is_digit).size();
  return digits >= 9 && digits <= 10 && line.size() > 3 && line[0] == ' ' && contains("ert", line[1]) &&
         line[2] == ' ' && contains(line, '(');
}

bool starts_foreign_record(std::string_view text) {
  text = text.substr(0, bytes_that_tell_format);
  if (text.starts_with('{')) return starts_json_object(text);
  if (text.starts_with('(')) return starts_tree(text);
  const std::string_view line = take_until(text, '\n');
  return starts_tag_pair(line) || starts_position(line) || is_ios_line(line) || is_numbered_game(line);
}

}  // namespace flipbook
