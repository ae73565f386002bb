#pragma once

// Tells counts, scores, dates and times apart by their shape.

#include "formats/records/captions/token.h"

namespace flipbook::typed {

/// Two numbers that belong together: a score, the points of a win, or just a pair.
Token pair_token(std::string_view text, int first, int second);

/// Takes the number, date, time or pair with which the text starts.
Token take_number(std::string_view& text);

}  // namespace flipbook::typed
