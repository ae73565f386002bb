#include "formats/records/syntax/brackets.h"

#include "core/base/text.h"

namespace flipbook {

std::string_view unescaped(std::string_view value, RecordBuilder& builder) {
  if (!contains(value, '\\')) return value;
  std::string text;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool is_escaped = value[i] == '\\' && i + 1 < value.size();
    if (is_escaped) ++i;
    // An escaped line end only wraps a long line.
    if (!is_escaped || value[i] != '\n') text += value[i];
  }
  return builder.keep(text);
}

void write_bracketed(Buffer& out, std::string_view value) {
  char* at = out.room(2 * value.size() + 2);
  *at++ = '[';
  for (const char c : value) {
    if (c == ']' || c == '\\' || (c == ';' && (at[-1] == '(' || is_space(at[-1])))) *at++ = '\\';
    *at++ = c;
  }
  *at++ = ']';
  out.advance_to(at);
}

}  // namespace flipbook
