#pragma once

// The encoding of text that is not UTF-8 and does not say what it is, as ICU's detector names it.

#include <string>
#include <string_view>

namespace flipbook {

/// For lines that are not UTF-8, each with its line end. Empty if no encoding that ICU suggests can read them.
std::string guess_narrow_encoding(std::string_view lines);

/// UTF-16LE or the like, for a file's start with zeros in it. Empty if it is no such text.
std::string guess_wide_encoding(std::string_view head);

/// Whether these bytes could be from a text file: they have no control character that such files lack.
bool is_free_of_controls(std::string_view bytes);

}  // namespace flipbook
