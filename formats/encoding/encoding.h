#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "formats/system/source.h"

namespace flipbook {

/// Whether `decode_text` knows this name: `utf-8`, `utf-16`, `latin-1`, `shift-jis`, or any that iconv has.
bool is_known_encoding(const std::string& name);

/// Replaces what `decode_text` would drop or change in this UTF-8, and returns whether there was any.
bool replace_undecodable(std::span<char> bytes);

/// What decoding has met that the user should hear of. Each is the first of its kind.
struct DecodingDoubts {
  struct Doubt {
    /// In the decoded text.
    std::uint64_t offset;
    std::string message;
  };
  std::optional<Doubt> guessed_encoding;
  /// It is left out, as far as the next line of text.
  std::optional<Doubt> binary_data;
};

struct DecodingOptions {
  /// Empty to recognise it.
  std::string encoding;
  /// The last encoding that some undecoded text declares for itself; empty if there is none.
  std::string_view (*declared_encoding)(std::string_view bytes) = nullptr;
  std::shared_ptr<DecodingDoubts> doubts = std::make_shared<DecodingDoubts>();
};

/// The source as well-formed UTF-8, with `\n` for every line end, and without byte order marks and DOS end marks.
///
/// With no encoding named, UTF-16 and UTF-32 are recognised. Otherwise each line that is UTF-8 stays as it is, and any
/// other is read as the text declares, or as Shift-JIS if it looks Japanese, or else as Windows' Latin-1. Deciding by
/// the line lets a file's first accent come anywhere, and lets files in different encodings be joined.
std::unique_ptr<Source> decode_text(std::unique_ptr<PeekableSource> bytes, DecodingOptions options);

}  // namespace flipbook
