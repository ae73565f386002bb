#pragma once

// Users' text, made safe for each place that it is written to.

#include <string>
#include <string_view>

#include "formats/io/buffer.h"

namespace flipbook {

/// Control characters, direction overrides and stray bytes are spelled out, as in `\t` or `\x1b`.
void write_printable(Buffer& out, std::string_view text);
std::string printable(std::string_view text);
/// Whether `write_printable` would leave the text as it is, judged quickly: false may be wrong, true is not.
bool is_plain_ascii(std::string_view text);
/// In single quotes, and cut short if it is long: for quoting input in a message.
std::string quoted_briefly(std::string_view text);

/// With its quotes. `<` is escaped too, so that the result is safe within a page's script element.
void write_json_string(Buffer& out, std::string_view text);

/// For an element's text or an attribute in double quotes, in XML, SVG or HTML. Returns false if the text held a
/// control character that XML cannot express; it is then replaced.
bool write_xml_text(Buffer& out, std::string_view text);

/// Quoted if need be. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
void write_csv_cell(Buffer& out, std::string_view text);
/// Takes that apostrophe off again.
std::string_view without_formula_guard(std::string_view cell);

/// One part of a file name: no slashes, no leading dot or hyphen, nothing that Windows forbids, and of bounded length.
std::string file_name_part(std::string_view text);

}  // namespace flipbook
