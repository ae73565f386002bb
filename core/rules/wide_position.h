#pragma once

#include "core/rules/board.h"

namespace flipbook {

/// A position on a board of up to 11×11, as the side to move sees it: a bitboard engine for the boards that `Position`
/// is too small for.
class WidePosition {
 public:
  static constexpr int largest = 11;
  __extension__ using Squares = unsigned __int128;

  explicit WidePosition(const Board& board);

  bool is_empty(Square square) const { return square.within(largest) && (empty_ & bit_of(square)) != 0; }
  bool can_move() const;
  /// Plays the move if it is legal.
  bool try_move(Square square);
  void pass() { std::swap(mover_, other_); }
  /// The mover's come first.
  Score discs() const;

 private:
  static int index_of(Square square) { return square.row() * largest + square.column(); }
  static Squares bit_of(Square square) { return Squares{1} << index_of(square); }

  Squares flips(int index) const;

  Squares mover_ = 0;
  Squares other_ = 0;
  Squares empty_ = 0;
};

}  // namespace flipbook
