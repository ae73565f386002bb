#pragma once

#include <string_view>

namespace flipbook {

/// The bytes up to and with the last line end.
constexpr std::string_view whole_lines(std::string_view bytes) { return bytes.substr(0, bytes.rfind('\n') + 1); }

}  // namespace flipbook
