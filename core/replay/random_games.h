#pragma once

#include <memory>
#include <vector>

#include "core/record/batch.h"
#include "core/replay/game.h"
#include "core/rules/simd.h"

namespace flipbook {

/// What random games go on from: a board, and the moves that led to it.
class GameStart {
 public:
  GameStart() = default;
  /// Takes a legal game, up to its move `length`. Its players and its result are not those of what follows.
  GameStart(const Game& game, int length);

  const Board& board() const { return board_; }
  int length() const { return static_cast<int>(moves_.size()); }
  /// Adds the game that goes on with these moves.
  void add_game(std::span<const Square> more, RecordBuilder& builder) const;

 private:
  std::vector<Square> moves_;
  /// Null for the usual start.
  std::shared_ptr<const Board> first_board_;
  std::string variant_;
  std::string komi_;
  Board board_;
};

struct RandomGame {
  const GameStart* start;
  std::uint64_t seed;
};

/// Adds a record for each, of at most `length` moves. Each move is drawn evenly from the legal ones.
void play_random_games(std::span<const RandomGame> games, int length, Batch& batch, Simd path = active_simd());

/// The moves that such a game draws, by the plain engine, which takes any board.
std::vector<Square> random_moves(Board board, std::uint64_t seed, int most);

}  // namespace flipbook
