#pragma once

// Pieces of messages.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// "1 game", "2 games".
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural_ending = "s");
/// "a, b or c".
std::string either_of(const std::vector<std::string_view>& words);
/// In single quotes, and cut short if it is long: for quoting input in a message.
std::string quoted_briefly(std::string_view text);
/// "a, b, c and 4 more".
std::string first_few(const std::vector<std::string>& items, std::size_t most = 3);
/// The same, if only the first of `count` items are at hand.
std::string first_of_many(const std::vector<std::string>& first, std::size_t count);

}  // namespace flipbook
