#pragma once

// Every limit on input, each far above anything real. docs/limits.md lists them for users.

#include <cstddef>

namespace flipbook::limits {

constexpr std::size_t record_bytes = 1 << 20;
/// Moves and passes in one game; the largest board has room for 192 moves.
constexpr std::size_t plies = 1024;
/// Any header value but a comment.
constexpr std::size_t name_bytes = 1024;
constexpr std::size_t tags = 256;
/// Variations within variations, and elements within elements.
constexpr int nesting = 256;
/// Layers of compression and archives around a file.
constexpr int wrappers = 6;
/// Unpacked bytes per packed byte, once `free_expansion_bytes` have been unpacked.
constexpr std::size_t expansion = 20'000;
constexpr std::size_t free_expansion_bytes = std::size_t{64} << 20;
constexpr std::size_t picture_bytes = std::size_t{64} << 20;
constexpr std::size_t picture_pixels = std::size_t{8192} * 8192;
constexpr int threads = 256;

}  // namespace flipbook::limits
