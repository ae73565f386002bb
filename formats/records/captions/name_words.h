#pragma once

// Which words can be a player's name, and whose name some words are.

#include <array>
#include <optional>

#include "core/rules/board.h"
#include "formats/records/captions/token.h"

namespace flipbook::typed {

/// How many of these tokens, from the first, could be one name: none of them means anything else.
std::size_t longest_name(std::span<const Token> tokens);

/// All that the rules for names ask of a token's text, if it is weak or starts with `<`. They ask nothing of any other.
Sorts spelling_of(const Token& token);

/// Whether the words look like part of a sentence, as "Birch menang" does and "Jan de Vries" does not.
bool reads_like_prose(std::string_view name);

/// Black's and White's.
using Names = std::array<std::string_view, 2>;

/// The one player whose name is, or has, all of these words.
std::optional<Colour> player_called(std::string_view words, const Names& names);
/// The first player of whom the text has a name.
std::optional<Colour> player_mentioned(std::string_view text, const Names& names);

}  // namespace flipbook::typed
