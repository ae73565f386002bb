#pragma once

// NAME[value], as GGF and SGF both write their properties.

#include <optional>
#include <string_view>

#include "formats/io/buffer.h"
#include "formats/records/aspect.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook {

/// `text` starts with `[`. Removes the value with its brackets and returns it, still escaped; none if it does not end.
inline std::optional<std::string_view> take_bracketed(std::string_view& text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == ']') {
      const std::string_view value(text.data() + 1, i - 1);
      text.remove_prefix(i + 1);
      return value;
    }
    if (text[i] == '\\') ++i;
  }
  return std::nullopt;
}

std::string_view unescaped(std::string_view value, RecordBuilder& builder);

/// Escaped so that the value can neither end early nor look like the start of a game.
void write_bracketed(Buffer& out, std::string_view value);

inline void write_property(Buffer& out, std::string_view name, std::string_view value) {
  write_bracketed(out << name, value);
}

/// Writes the record's tags that these formats can name, and returns whether that is all of them.
bool write_tag_properties(Buffer& out, const Record& record, const Vocabulary& vocabulary);

}  // namespace flipbook
