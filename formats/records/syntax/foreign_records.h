#pragma once

// How the records of the formats that have a syntax begin, so that none passes for a remark in another's file.

#include <string_view>

namespace flipbook {

/// `{"name": value`
bool starts_json_object(std::string_view text);

/// Unix time, how the game ended, and a clock in brackets.
bool is_ios_line(std::string_view line);

/// Whether the text begins with JSON, GGF, SGF, a PGN tag, a position, a line of IOS or a game as numbers.
bool starts_foreign_record(std::string_view text);

}  // namespace flipbook
