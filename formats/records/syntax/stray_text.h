#pragma once

// Titles and remarks may stand between records. Games in another format must not pass for those.

#include <string_view>

#include "core/record/batch.h"

namespace flipbook {

constexpr std::string_view foreign_games_message =
    "this looks like games in another format; put them in a file of their own";

bool holds_games(std::string_view text);

/// Adds a malformed record if the text between two records holds games, or the remains of one with bracketed moves.
void report_stray_text(std::string_view text, RecordBuilder& builder);

}  // namespace flipbook
