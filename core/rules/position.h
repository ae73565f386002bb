#pragma once

#include <bit>
#include <compare>
#include <cstdint>

#include "core/rules/move_generator.h"
#include "core/rules/square.h"

namespace flipbook {

/// A set of squares of the 8×8 board, by `Square::index`.
using Bitboard = std::uint64_t;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square.index(); }
constexpr Square first_square(Bitboard squares) { return Square::from_index(std::countr_zero(squares)); }

constexpr Bitboard corner_squares = 0x8100000000000081;
constexpr Bitboard x_squares = 0x0042000000004200;
constexpr Bitboard c_squares = 0x4281000000008142;

/// An 8×8 position as the side to move sees it: the tuned engine.
struct Position {
  Bitboard mover = 0;
  Bitboard other = 0;

  static constexpr Position start() { return {0x0000000810000000, 0x0000001008000000}; }

  constexpr Bitboard empty_squares() const { return ~(mover | other); }
  constexpr int empties() const { return std::popcount(empty_squares()); }
  Bitboard legal_moves() const { return MoveGenerator<ScalarLanes>::legal_moves(mover, other); }
  /// The discs that a move on this empty square flips.
  Bitboard flips(Square square) const {
    return MoveGenerator<ScalarLanes>::flips(mover, other, static_cast<Bitboard>(square.index()));
  }
  bool is_over() const { return legal_moves() == 0 && passed().legal_moves() == 0; }

  constexpr Position passed() const { return {other, mover}; }
  constexpr Position after(Square square, Bitboard flipped) const {
    return {other ^ flipped, mover | flipped | bit(square)};
  }
  Position after(Square square) const { return after(square, flips(square)); }

  friend constexpr auto operator<=>(const Position&, const Position&) = default;
};

/// The lines of play of `depth` plies; a pass is a ply, and a finished game is one line.
std::uint64_t perft(Position position, int depth);

}  // namespace flipbook
