#pragma once

// Reads what this command prints, for the solver's training and benchmark:
//   flipbook score GAMES --columns date,black_score,theoretical,transcript --no-header

#include <istream>
#include <sstream>
#include <string>
#include <vector>

#include "core/rules/position.h"

namespace flipbook::test {

struct ScoredGame {
  int line = 0;
  std::string date;
  /// Black's discs after perfect play from 24 empty squares.
  int theoretical = 0;
  std::string transcript;
};

/// Lines that lack one of the four fields are left out.
inline std::vector<ScoredGame> read_scored_games(std::istream& input) {
  std::vector<ScoredGame> games;
  int line = 0;
  for (std::string text; std::getline(input, text);) {
    ScoredGame game{++line};
    std::istringstream fields(text);
    if (int score = 0; fields >> game.date >> score >> game.theoretical >> game.transcript) games.push_back(game);
  }
  return games;
}

struct Turn {
  Position position = Position::start();
  Colour to_move = Colour::black;
};

/// The game when `empties` squares are left; none if it stops, or has an illegal move, before that.
inline std::optional<Turn> turn_at(const ScoredGame& game, int empties) {
  Turn turn;
  for (std::size_t at = 0; turn.position.empties() > empties; at += 2) {
    const std::optional<Square> move = parse_square(std::string_view(game.transcript).substr(at, 2));
    if (turn.position.legal_moves() == 0) turn = {turn.position.passed(), opponent(turn.to_move)};
    if (!move || !move->within(8) || (turn.position.legal_moves() & bit(*move)) == 0) return std::nullopt;
    turn = {turn.position.after(*move), opponent(turn.to_move)};
  }
  return turn;
}

}  // namespace flipbook::test
