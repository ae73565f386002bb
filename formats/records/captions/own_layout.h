#pragma once

// The captions that flipbook writes itself, which are known by their exact lines and need no guess:
//
//   Event: Cup
//   Black: Hazel
//   White: ?
//   Result: 40-24 (bye)

#include <string_view>

namespace flipbook::typed {

/// The bye or forfeit without moves that comes first in these lines, with its headings and the blank line that ends it;
/// empty if anything else does. It is a record of its own, whatever it touches.
std::string_view leading_written_pairing(std::string_view lines);

}  // namespace flipbook::typed
