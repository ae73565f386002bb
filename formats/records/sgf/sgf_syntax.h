#pragma once

// What the SGF reader and writer share.

#include "formats/records/format.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::sgf_records {

constexpr Vocabulary vocabulary{
    .fields = {"PB", "PW", "EV", "DT", "RO", "PC", "BR", "WR", "CB", "CW", "VA", "KM", ""},
    .theoretical = "TS",
    .theoretical_empties = "TE",
    .exact_result = "XR",
    .reserved = "FF GM CA SZ RE AB AW AE PL B W C V MT",
};

/// The first `(;` that opens a game whatever stands before it, since only a game's first node has FF or GM.
std::size_t find_root(std::string_view text, std::size_t from = 0);

/// `text` starts with `(`. The length of that tree; npos if it does not end, and 0 if it is nested past the limit.
std::size_t tree_length(std::string_view text);

Aspects write(const Game& game, Buffer& out);

}  // namespace flipbook::sgf_records
