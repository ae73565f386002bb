#pragma once

// What the GGF reader and writer share.

#include "formats/records/format.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::ggf_records {

constexpr Vocabulary vocabulary{
    .fields = {"PB", "PW", "EV", "", "RO", "PC", "RB", "RW", "", "", "", "KM", ""},
    .theoretical = "TS",
    .theoretical_empties = "TE",
    .exact_result = "XR",
    .listed = "XL",
};

constexpr std::string_view usual_board = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";

// NBoard and NTest stop at a property that they do not know, but skip CO. So ours go within it, percent-encoded:
// CO[flipbook:EV=Cup|RO=2|.Annotator=Elm]. A long one goes on in CO[flipbook+…].
constexpr std::string_view extras_mark = "flipbook:";
constexpr std::string_view sequel_mark = "flipbook+";
/// Before the name of a `Tag`.
constexpr std::string_view tag_mark = ".";

Aspects write(const Game& game, Buffer& out);

}  // namespace flipbook::ggf_records
