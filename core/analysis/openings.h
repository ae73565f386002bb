#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/replay/game.h"

namespace flipbook {

struct Opening {
  std::string name;
  std::vector<Square> moves;
  /// Where the moves lead.
  Position position;
  Colour to_move;
};

/// Names for positions, so that any move order and any orientation finds them.
class Openings {
 public:
  /// docs/statistics.md gives the sources that the names were checked against.
  static Openings well_known();

  /// False, and nothing is added, unless the moves are a legal line from the start.
  bool add(std::string name, std::span<const Square> moves);

  const std::vector<Opening>& all() const { return openings_; }
  /// Each name once.
  std::vector<std::string_view> names() const;

  /// The name of this very position; empty if it has none.
  std::string_view name_of(Position position) const;
  /// The name of the last named position that the game passes through; empty if there is none.
  std::string_view name_of(const Game& game) const;

 private:
  struct Image {
    Position position;
    std::size_t opening;
  };

  std::vector<Opening> openings_;
  /// By the number of moves played, the eight images of each position.
  std::vector<std::vector<Image>> images_;
};

}  // namespace flipbook
