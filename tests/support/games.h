#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/board.h"

namespace flipbook::test {

using Random = std::mt19937_64;

/// A number from 0 to `count - 1`, the same with every standard library.
inline int pick(Random& random, std::size_t count) { return static_cast<int>(random() % count); }

/// A legal game to its end, without passes.
std::vector<Square> random_game(Random& random, Board board = Board());

/// "f5d6pa??" as squares and marks.
std::vector<Square> moves_of(std::string_view text);
std::string text_of(const std::vector<Square>& moves);

}  // namespace flipbook::test
