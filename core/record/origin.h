#pragma once

#include <cstdint>
#include <string>

namespace flipbook {

/// Counted from 1; the column is in characters. Both are 0 in a binary file.
struct Place {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
};

/// Where a game came from.
struct Origin {
  std::string source;
  std::uint64_t game = 0;
  Place place;
};

/// "games.txt:12", or "games.wtb game 7".
inline std::string to_string(const Origin& origin) {
  return origin.source +
         (origin.place.line == 0 ? " game " + std::to_string(origin.game) : ':' + std::to_string(origin.place.line));
}

}  // namespace flipbook
