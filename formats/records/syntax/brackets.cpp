#include "formats/records/syntax/brackets.h"

#include "core/text.h"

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

bool write_tag_properties(Buffer& out, const Record& record, const Vocabulary& vocabulary) {
  bool wrote_all = true;
  std::string_view last_name;
  for (const auto& [name, value] : record.details->tags) {
    const bool fits = !name.empty() && std::all_of(name.begin(), name.end(), is_upper) && !vocabulary.knows(name);
    if (fits) write_property(out, std::exchange(last_name, name) == name ? "" : name, value);
    wrote_all &= fits;
  }
  return wrote_all;
}

}  // namespace flipbook
