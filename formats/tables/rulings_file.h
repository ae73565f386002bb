#pragma once

// An event's rulings as text, a line each. docs/tournament.md describes the format, whose version is 1.

#include "core/tournament/review/question.h"

namespace flipbook {

constexpr std::string_view rulings_file_name = "rulings.txt";

/// Throws a `Failure` that names the line if one is no ruling.
std::vector<Ruling> parse_rulings(std::string_view text, const std::string& name);
/// The text with this question's ruling replaced, added or, without one, removed. Every other line stays as it is.
std::string with_ruling(std::string_view text, std::string_view id, const std::optional<Ruling>& ruling);

/// Without its line end.
std::string line_of(const Ruling& ruling);

}  // namespace flipbook
