#pragma once

#include <string>
#include <string_view>

namespace flipbook {

constexpr char32_t replacement_character = 0xfffd;

/// The length of the well-formed UTF-8 character that starts `text`; 0 if there is none.
std::size_t character_length(std::string_view text);
/// Removes and returns the first character. A stray byte becomes the replacement character.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);
bool is_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);

/// At most so many bytes of the start of the text, cut between two characters.
std::string_view first_bytes(std::string_view text, std::size_t most);
/// The columns that the text fills on a terminal.
std::size_t display_width(std::string_view text);
/// Without accents, and with letters such as ł and ø made plain.
std::string without_accents(std::string_view text);
/// The form in which names are compared: no case, no accents, single spaces.
std::string folded(std::string_view text);
void append_folded(std::string& result, std::string_view text);
/// "Müller" for "MÜLLER", and "Ash" for "ash". "McAsh" stays.
std::string with_one_capital(std::string_view word);
/// With each letter and its accents as one character, where Unicode has one.
std::string composed(std::string_view text);
/// The single characters to add, drop, change or exchange to turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace flipbook
