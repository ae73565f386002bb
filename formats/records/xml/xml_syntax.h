#pragma once

// What the XML reader and writer share. docs/xof.xsd and docs/flipbook.xsd describe the elements.

#include "formats/records/format.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::xml_records {

/// The attributes of our own element, `details`. XOF has places for the first four fields.
constexpr Vocabulary vocabulary{
    .fields = {"", "", "", "", "round", "site", "black-rating", "white-rating", "black-clock", "white-clock", "variant",
               "komi", "comment"},
    .theoretical = "theoretical",
    .theoretical_empties = "theoretical-empties",
    .exact_result = "exact-result",
    .listed = "listed",
};

Aspects write(const Game& game, Buffer& out);

}  // namespace flipbook::xml_records
