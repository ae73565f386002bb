#pragma once

// The table of patterns, and what each does with the tokens that it matches.

#include "formats/records/captions/caption.h"

namespace flipbook::typed {

/// Applies every pattern in turn. What they read goes into the caption, and leaves a gap among the tokens.
void apply_patterns(Tokens& tokens, Caption& caption);

/// From the start of the first token to the end of the last.
std::string_view text_of(std::span<const Token> tokens);

/// Two players, one player, or a clause about the outcome. Each is false if the tokens make no sense as that.
bool read_pairing(std::span<const Token> tokens, Caption& caption);
bool read_player(std::span<const Token> tokens, Caption& caption);
bool read_statement(std::span<const Token> tokens, Caption& caption);

}  // namespace flipbook::typed
