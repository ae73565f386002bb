#include "core/rules/square.h"

namespace flipbook {

std::string to_string(Square square) {
  if (square.is_mark()) return square.is_pass() ? "pa" : "??";
  const auto column = static_cast<char>('a' + square.column());
  const auto last_digit = static_cast<char>('0' + (square.row() + 1) % 10);
  return square.row() < 9 ? std::string{column, last_digit} : std::string{column, '1', last_digit};
}

std::optional<Square> parse_square(std::string_view text) {
  if (text.size() < 2 || text.size() > 3) return std::nullopt;
  const int column = (text[0] | 0x20) - 'a';
  if (column < 0 || column >= 26) return std::nullopt;
  int number = 0;
  for (const char digit : text.substr(1)) {
    if (digit < '0' || digit > '9') return std::nullopt;
    number = number * 10 + (digit - '0');
  }
  return Square::at(column, number - 1);
}

}  // namespace flipbook
