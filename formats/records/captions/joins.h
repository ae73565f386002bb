#pragma once

#include "formats/records/captions/line_shape.h"

namespace flipbook::typed {

/// Makes one token of those that belong together, such as "39 to 25" or "(W)". A round, a date and the like go into the
/// caption, and leave an `aside`. If `used` is set, it gets the patterns that matched. Returns the shape that is left.
LineShape& join_tokens(Tokens& tokens, Caption& caption, std::vector<std::string_view>* used);

std::vector<PatternExample> join_examples();

}  // namespace flipbook::typed
