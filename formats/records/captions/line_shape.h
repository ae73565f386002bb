#pragma once

// Lines whose tokens are of the same sorts match the same patterns at the same places. A file has few such shapes, so
// the tables of patterns are searched once for each.

#include <bitset>
#include <optional>

#include "formats/records/captions/caption.h"
#include "formats/records/captions/pattern.h"

namespace flipbook::typed {

/// What has been found out about one shape.
struct LineShape {
  struct Match {
    /// In its table.
    std::uint8_t row;
    std::uint8_t first;
    std::uint8_t end;
    Pattern::Parts parts;
  };

  /// In the order in which they apply; none until they have been searched for.
  std::optional<std::vector<Match>> joins;
  /// Whoever the players are. Those that start at one token are in the order of their rows.
  std::vector<Match> clauses;
  /// The tokens at which `clauses` have been searched for.
  std::bitset<most_caption_tokens> is_searched;

  /// Valid until the next call.
  static LineShape& of(const Tokens& tokens);
  static Match match(std::size_t row, std::size_t first, std::size_t end, Pattern::Parts parts = {}) {
    return {static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(end),
            std::move(parts)};
  }
};

}  // namespace flipbook::typed
