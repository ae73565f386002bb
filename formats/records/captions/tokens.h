#pragma once

#include "formats/records/captions/token.h"

namespace flipbook::typed {

/// `line` is a `NarrowText`'s. The first and the last token are edges. In a script without spaces, the `names` that are
/// known show where a word ends.
Tokens tokens_of(std::string_view line, std::span<const std::string_view> names = {});
/// The same, into memory that is reused.
void cut_into_tokens(std::string_view line, std::span<const std::string_view> names, Tokens& tokens);

}  // namespace flipbook::typed
