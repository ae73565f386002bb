#pragma once

// What the SGF reader and writer share.

#include "formats/records/format.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::sgf_records {

constexpr Vocabulary vocabulary{
    .fields = {"PB", "PW", "EV", "DT", "RO", "PC", "BR", "WR", "XB", "XW", "VA", "KM", ""},
    .theoretical = "TS",
    .theoretical_empties = "XE",
    .exact_result = "XR",
    .reserved = "FF GM CA SZ RE AB AW AE PL B W C V MT TE CB CW XD XF XP XS XV",
    .listed = "XL",
};

// Our other properties. Each has two letters, since Edax loses a game at a longer name.
/// The record's own text of a date that says more than the ISO day in DT.
constexpr std::string_view exact_date = "XD";
/// The side that passes, in a node without a move. Only a pass with a note, or in a faulty game, is written.
constexpr std::string_view written_pass = "XP";
/// Says that V counts for Black, as it should: flipbook's first release, which has no XS, gave the mover's value.
constexpr std::string_view values_side = "XS";
/// Names and values by turns, of the tags that cannot be properties.
constexpr std::string_view other_tags = "XF";
/// The mover's evaluation as the record spelled it, where V does not give that back.
constexpr std::string_view exact_evaluation = "XV";

/// Whether it is a number as SGF writes them.
bool is_real(std::string_view text);
/// A value for Black as the mover's, or the other way round.
std::string value_for(Colour mover, std::string_view value);

/// The first `(;` that opens a game whatever stands before it, since only a game's first node has FF or GM.
std::size_t find_root(std::string_view text, std::size_t from = 0);

/// `text` starts with `(`. The length of that tree; npos if it does not end, and 0 if it is nested past the limit.
std::size_t tree_length(std::string_view text);

Aspects write(const Game& game, Buffer& out);

}  // namespace flipbook::sgf_records
