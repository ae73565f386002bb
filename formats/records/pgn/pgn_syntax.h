#pragma once

// What the PGN reader and writer share.

#include "formats/records/format.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::pgn_records {

constexpr Vocabulary vocabulary{
    .fields = {"Black", "White", "Event", "Date", "Round", "Site", "BlackElo", "WhiteElo", "BlackTimeControl",
               "WhiteTimeControl", "Variant", "Komi", ""},
    .theoretical = "TheoreticalScore",
    .theoretical_empties = "TheoreticalEmpties",
    .exact_result = "ExactResult",
    .reserved = "Result FEN SetUp TimeControl ExactDate",
    .listed = "Listed",
};

constexpr std::string_view evaluation_command = "[%eval ";
constexpr std::string_view seconds_command = "[%emt ";

/// The start of the first line, from the one at `from` on, that begins with a tag. A new game starts there even within
/// a comment, so that a lost brace costs only one game.
std::size_t find_tag_line(std::string_view text, std::size_t from = 0);

/// `text` starts with `(`. The length of that variation; npos if it does not end, and 0 if it is nested past the limit.
std::size_t variation_length(std::string_view text);

/// Edax's notation for an 8×8 position: rows from 8 down to 1, with `p` for Black and `P` for White.
std::optional<Board> parse_fen(std::string_view text);

Aspects write(const Game& game, Buffer& out);

}  // namespace flipbook::pgn_records
