#pragma once

// Lines that are not UTF-8, in a file that does not say what they are.

#include <string>
#include <string_view>

namespace flipbook {

/// Whether a line reads as Shift-JIS. An accent and the letter after it are often a well-formed kanji too, but they
/// come singly and within a word.
bool looks_japanese(std::string_view line, bool earlier_lines_did);

/// What to tell the user if the line does not look like text in the encoding that was chosen for it, Shift-JIS or
/// Windows' Latin-1; empty if it does.
std::string doubt_about_encoding(std::string_view line, bool was_read_as_japanese);

}  // namespace flipbook
