#pragma once

#include <memory>
#include <span>
#include <string>

#include "formats/io/source.h"

namespace flipbook {

/// Whether `decode_text` knows this name: `utf-8`, `utf-16`, `latin-1`, `shift-jis`, or any that iconv has.
bool is_known_encoding(const std::string& name);

/// Replaces what `decode_text` would drop or change in this UTF-8, and returns whether there was any.
bool replace_undecodable(std::span<char> bytes);

/// The source as well-formed UTF-8, with `\n` for every line end, and without byte order marks and DOS end marks.
///
/// With no `encoding` named, UTF-16 and UTF-32 are recognised from the first bytes. Otherwise each line that is UTF-8
/// stays as it is, and any other is read as Shift-JIS if it looks Japanese, or else as Windows' Latin-1. Deciding by
/// the line lets a file's first accent come anywhere, and lets files in different encodings be joined.
std::unique_ptr<Source> decode_text(std::unique_ptr<PeekableSource> bytes, const std::string& encoding);

}  // namespace flipbook
