#pragma once

// The three engines behind the one interface that replaying a single game needs.

#include "core/rules/board.h"
#include "core/rules/wide_position.h"

namespace flipbook {

/// The plain engine, which the others are tested against.
struct PlainEngine {
  Board board;

  bool is_empty(Square square) const { return board.at(square) == Cell::empty; }
  bool can_move() const { return board.can_move(board.to_move()); }
  /// Plays the move if it is legal.
  bool try_move(Square square) {
    const bool is_legal = board.is_legal(square, board.to_move());
    if (is_legal) board.play(square);
    return is_legal;
  }
  void pass() { board.pass(); }
  /// The mover's come first.
  Score discs() const {
    const Score discs = board.discs();
    return board.to_move() == Colour::black ? discs : Score{discs.white, discs.black};
  }
  /// Empty unless the board is 8×8.
  Position position() const { return board.shape() == Shape{} ? board.position() : Position{}; }
};

struct StandardEngine {
  Position now;

  bool is_empty(Square square) const { return square.within(8) && (now.empty_squares() & bit(square)) != 0; }
  bool can_move() const { return now.legal_moves() != 0; }
  bool try_move(Square square) {
    const Bitboard flipped = is_empty(square) ? now.flips(square) : 0;
    if (flipped != 0) now = now.after(square, flipped);
    return flipped != 0;
  }
  void pass() { now = now.passed(); }
  Score discs() const { return {std::popcount(now.mover), std::popcount(now.other)}; }
  Position position() const { return now; }
};

struct WideEngine : WidePosition {
  using WidePosition::WidePosition;

  static Position position() { return {}; }
};

}  // namespace flipbook
