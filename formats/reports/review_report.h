#pragma once

// An event's questions: as a table, and as a short report.

#include <span>

#include "core/query/column.h"
#include "core/tournament/review/question.h"
#include "formats/tables/palette.h"

namespace flipbook {

Columns<Question> question_columns();

/// "C7" in a workbook, "12:3" in a text file, and "game 7" in a binary one.
std::string place_words(const Origin& origin);
/// "Round 2, Ash v Birch".
std::string game_words(const Question& question);

/// Each open question that blocks, with its answers; and then the notes, summed up.
std::string review_report(std::span<const Question> questions, const std::string& folder, Palette palette);

}  // namespace flipbook
