#pragma once

// Files that may show games, once they are made JPEG or PNG.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook {

enum class Unconverted : std::uint8_t { pdf, heic, other_picture };

/// By the start of the file.
std::optional<Unconverted> unconverted_kind(std::string_view start);

/// What the file is, and the command that converts it.
std::string conversion_advice(Unconverted kind, std::string_view path);

}  // namespace flipbook
