#pragma once

// The games that the move model's trainer and the repair benchmark read, as printed by
//   flipbook score ARCHIVE --columns date,black_score,theoretical,transcript --no-header

#include <cstdlib>
#include <istream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/rules/position.h"

namespace flipbook::archive {

struct Game {
  int year = 0;
  int black_score = 0;
  std::vector<Square> moves;
  /// The position before each move, as its player sees it.
  std::vector<Position> positions;
  bool finished = false;

  /// Every fifth year is kept out of training and tuning, to report on.
  bool held_out() const { return year % 5 == 0; }
};

/// Leaves out rows that are not legal games. The order is shuffled, in the same way with every standard library.
inline std::vector<Game> read_shuffled(std::istream& input, std::mt19937_64& random) {
  std::vector<Game> games;
  for (std::string row; std::getline(input, row);) {
    const std::size_t last_tab = row.rfind('\t');
    if (last_tab == std::string::npos) continue;
    Game game{std::atoi(row.c_str()), std::atoi(row.c_str() + row.find('\t') + 1)};
    Position position = Position::start();
    std::size_t at = last_tab + 1;
    for (; at < row.size(); at += 2) {
      const Square move = parse_square(std::string_view(row).substr(at, 2)).value_or(Square::outside());
      if (position.legal_moves() == 0) position = position.passed();
      if (!move.within(8) || (position.legal_moves() & bit(move)) == 0) break;
      game.moves.push_back(move);
      game.positions.push_back(position);
      position = position.after(move);
    }
    if (at < row.size()) continue;
    game.finished = position.is_over();
    games.push_back(std::move(game));
    std::swap(games.back(), games[random() % games.size()]);
  }
  return games;
}

}  // namespace flipbook::archive
