#pragma once

// Finds the phrases in Japanese, Chinese and Korean, which join them to each other and to names.

#include "formats/records/captions/token.h"

namespace flipbook::typed {

/// Cuts a run of letters into tokens. One character, such as the 白 of 白川, counts as a phrase only if phrases and
/// known `names` make up all the rest, or if it touches a longer phrase. The words that are left are added to `names`.
void add_unspaced_tokens(std::string_view run, std::vector<std::string_view>& names, Tokens& tokens);

}  // namespace flipbook::typed
