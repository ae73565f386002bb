#pragma once

// The faults that show only when a tournament's games are compared.

#include <functional>
#include <string>
#include <vector>

#include "formats/stream/findings.h"

namespace flipbook {

class Tournament {
 public:
  /// What is kept of a game.
  struct Entry {
    std::string source;
    std::uint64_t number = 0;
    Place place;
    std::string event;
    std::string round;
    std::array<std::string, 2> players;
    /// Without passes; a sheet's doubtful numbers are unknown moves.
    std::vector<Square> moves;
    int board_size = 8;
    std::optional<Score> score;
  };
  using Report = std::function<void(PlacedFinding)>;

  static Entry entry_for(const Games& games, const Game& game);
  void add(std::vector<Entry> entries);
  /// Reports in the order of the games.
  void check(const Report& report) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace flipbook
