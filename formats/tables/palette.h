#pragma once

#include <string>
#include <string_view>

namespace flipbook {

/// Wraps text in a terminal's styles, or leaves it plain.
struct Palette {
  bool is_on = false;

  std::string styled(std::string_view style, std::string_view text) const {
    return is_on ? "\x1b[" + std::string(style) + 'm' + std::string(text) + "\x1b[0m" : std::string(text);
  }
  std::string bold(std::string_view text) const { return styled("1", text); }
  std::string red(std::string_view text) const { return styled("1;31", text); }
  std::string green(std::string_view text) const { return styled("1;32", text); }
  std::string yellow(std::string_view text) const { return styled("1;33", text); }
};

/// When to use colour.
enum class Colouring : std::uint8_t { never, on_terminal, always };

constexpr Palette palette_for(Colouring colouring, bool is_terminal) {
  return {colouring == Colouring::always || (colouring == Colouring::on_terminal && is_terminal)};
}

}  // namespace flipbook
