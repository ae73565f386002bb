#pragma once

// Move lists with a game on each line, which a slow pipe has answered as they come.

#include <string_view>

namespace flipbook {

/// Whether there are games, each a line of nothing but moves.
bool are_bare_move_lists(std::string_view lines);

/// Whether a line is neither a game, nor a remark, nor blank. It may belong to the game above it or to the one below.
bool has_caption_line(std::string_view lines);

}  // namespace flipbook
