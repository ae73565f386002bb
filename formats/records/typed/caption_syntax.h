#pragma once

// What the parts of the caption parser share.

#include "formats/records/typed/caption.h"

namespace flipbook::captions {

constexpr std::string_view cell_separators = ",;|\t";

/// Without the punctuation around it.
std::string_view tidy(std::string_view text);

/// The first "35-29" that is no part of a date, a time or a range of days.
std::string_view find_score(std::string_view text);

/// "Black: Ash  White: Birch", or the same in a spreadsheet's cells. False if the text does not start with a label.
bool parse_labelled(std::string_view text, Caption& caption);

/// Takes words such as "Ash wins 39-25", "White resigns" or "draw agreed" off the end of the text.
void take_outcome_words(std::string_view& text, Caption& caption);

}  // namespace flipbook::captions
