#pragma once

#include <array>
#include <cstdint>

#include "core/rules/position.h"

namespace flipbook {

/// A way to turn or mirror the board. The bits say what is done, in this order: 4 exchanges rows and columns,
/// 1 exchanges left and right, 2 exchanges top and bottom.
enum class Symmetry : std::uint8_t {
  identity,
  mirror_left_right,
  mirror_top_bottom,
  half_turn,
  main_diagonal,
  quarter_turn_right,
  quarter_turn_left,
  anti_diagonal,
};

/// The four that keep the start position.
constexpr std::array start_symmetries{Symmetry::identity, Symmetry::half_turn, Symmetry::main_diagonal,
                                      Symmetry::anti_diagonal};

constexpr std::array all_symmetries{Symmetry::identity,           Symmetry::half_turn,
                                    Symmetry::main_diagonal,      Symmetry::anti_diagonal,
                                    Symmetry::mirror_left_right,  Symmetry::mirror_top_bottom,
                                    Symmetry::quarter_turn_right, Symmetry::quarter_turn_left};

constexpr Symmetry inverse(Symmetry symmetry) {
  if (symmetry == Symmetry::quarter_turn_right) return Symmetry::quarter_turn_left;
  return symmetry == Symmetry::quarter_turn_left ? Symmetry::quarter_turn_right : symmetry;
}

/// Marks and squares off the board stay as they are.
constexpr Square turned(Square square, Symmetry symmetry, int size = 8) {
  if (!square.within(size)) return square;
  const auto steps = static_cast<unsigned>(symmetry);
  const int column = steps & 4 ? square.row() : square.column();
  const int row = steps & 4 ? square.column() : square.row();
  return {steps & 1 ? size - 1 - column : column, steps & 2 ? size - 1 - row : row};
}

constexpr Bitboard turned(Bitboard squares, Symmetry symmetry) {
  const auto exchange = [&squares](Bitboard mask, int distance) {
    const Bitboard differing = (squares ^ (squares >> distance)) & mask;
    squares ^= differing | differing << distance;
  };
  const auto steps = static_cast<unsigned>(symmetry);
  if (steps & 4) {
    exchange(0x00aa00aa00aa00aa, 7);
    exchange(0x0000cccc0000cccc, 14);
    exchange(0x00000000f0f0f0f0, 28);
  }
  if (steps & 1) {
    exchange(0x5555555555555555, 1);
    exchange(0x3333333333333333, 2);
    exchange(0x0f0f0f0f0f0f0f0f, 4);
  }
  return steps & 2 ? __builtin_bswap64(squares) : squares;
}

constexpr Position turned(Position position, Symmetry symmetry) {
  return {turned(position.mover, symmetry), turned(position.other, symmetry)};
}

/// The symmetry that gives the least of a position's eight images, which stands for them all.
constexpr Symmetry canonical_symmetry(Position position) {
  Symmetry best = Symmetry::identity;
  Position least = position;
  for (const Symmetry symmetry : all_symmetries) {
    if (const Position image = turned(position, symmetry); image < least) {
      least = image;
      best = symmetry;
    }
  }
  return best;
}

constexpr Position canonical(Position position) { return turned(position, canonical_symmetry(position)); }

/// The symmetry that keeps the start and takes this first move to f5 (g6 on 10×10); the identity if none does.
constexpr Symmetry opening_symmetry(Square first_move, int size = 8) {
  for (const Symmetry symmetry : start_symmetries) {
    if (turned(first_move, symmetry, size) == Square(size / 2 + 1, size / 2)) return symmetry;
  }
  return Symmetry::identity;
}

}  // namespace flipbook
