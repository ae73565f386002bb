#pragma once

// Masks and small tables for the search.
//
// The search is compiled once for each instruction set. A function that those copies share must be `always_inline` or a
// member of a template on the kernel; otherwise the linker could give a vector copy of it to the scalar path.

#include <array>
#include <cstdint>

#include "core/rules/position.h"

namespace flipbook::endgame {

constexpr int max_value = 64;
constexpr int most_empties = 32;

[[gnu::always_inline]] inline int count(Bitboard squares) { return __builtin_popcountll(squares); }
[[gnu::always_inline]] inline int lowest(Bitboard squares) { return __builtin_ctzll(squares); }
[[gnu::always_inline]] constexpr Bitboard only(int index) { return Bitboard{1} << index; }

[[gnu::always_inline]] inline Bitboard empty_in(Position position) { return ~(position.mover | position.other); }
[[gnu::always_inline]] inline Position passed(Position position) { return {position.other, position.mover}; }
[[gnu::always_inline]] inline Position played(Position position, int index, Bitboard flipped) {
  return {position.other ^ flipped, position.mover ^ flipped ^ only(index)};
}

/// The value of a finished game.
[[gnu::always_inline]] inline int final_value(Position position) {
  const int own = count(position.mover);
  const int opposing = count(position.other);
  return own > opposing ? max_value - 2 * opposing : own < opposing ? 2 * own - max_value : 0;
}

constexpr Bitboard column_a = 0x0101010101010101;
constexpr Bitboard side_columns = 0x8181818181818181;

[[gnu::always_inline]] inline Bitboard quadrant_of(int index) { return Bitboard{0x0f0f0f0f} << (index & 0x24); }

// These five take one board or a vector of them.

/// The quadrants whose first squares are among `squares`.
template <class Bits>
[[gnu::always_inline]] inline Bits whole_quadrants(Bits squares) {
  return (squares & 0x0000001100000011) * 0x0f0f0f0f;
}

/// The quadrants with an odd number of empty squares, where the side that moves first can hope to move last.
template <class Bits>
[[gnu::always_inline]] inline Bits odd_quadrants(Bits empty) {
  empty ^= empty >> 1;
  empty ^= empty >> 2;
  empty ^= empty >> 8;
  return whole_quadrants(empty ^ empty >> 16);
}

/// The empty squares that have no empty neighbour.
template <class Bits>
[[gnu::always_inline]] inline Bits lonely(Bits empty) {
  const Bits beside = (empty << 1 & ~column_a) | (empty & ~column_a) >> 1;
  const Bits row = beside | empty;
  return empty & ~(beside | row << 8 | row >> 8);
}

/// The moves on these squares, or all if there are none.
template <class Bits>
[[gnu::always_inline]] inline Bits preferring(Bits moves, Bits squares) {
  return (moves & squares) != 0 ? moves & squares : moves;
}

/// The moves that are likely to be best by their squares alone.
template <class Bits>
[[gnu::always_inline]] inline Bits by_squares(Bits moves, Bits odd, Bits empty) {
  return preferring(preferring(preferring(moves, odd), lonely(empty)), Bits{} + corner_squares);
}

/// The squares themselves, and those next to them.
[[gnu::always_inline]] inline Bitboard around(Bitboard squares) {
  const Bitboard row = squares | (squares << 1 & ~column_a) | (squares & ~column_a) >> 1;
  return row | row << 8 | row >> 8;
}

/// The squares seen from one square towards the high and the low bits, along steps of 1, 8, 7 and 9 bits.
struct alignas(64) Rays {
  std::array<Bitboard, 4> up;
  std::array<Bitboard, 4> down;
};

inline constexpr std::array<Rays, 64> rays = [] {
  const auto ray = [](int index, int across, int down) {
    Bitboard squares = 0;
    for (int column = index % 8 + across, row = index / 8 + down; ((column | row) & ~7) == 0;
         column += across, row += down) {
      squares |= only(row * 8 + column);
    }
    return squares;
  };
  std::array<Rays, 64> all{};
  for (int index = 0; index < 64; ++index) {
    all[index] = {{ray(index, 1, 0), ray(index, 0, 1), ray(index, -1, 1), ray(index, 1, 1)},
                  {ray(index, -1, 0), ray(index, 0, -1), ray(index, 1, -1), ray(index, -1, -1)}};
  }
  return all;
}();

/// How many discs a move flips in a line that is otherwise full, by its place and the mover's discs in that line.
inline constexpr auto line_flips = [] {
  std::array<std::array<std::uint8_t, 256>, 8> flips{};
  for (int place = 0; place < 8; ++place) {
    for (unsigned own = 0; own < 256; ++own) {
      const unsigned above = own >> (place + 1);
      const auto below = static_cast<std::uint8_t>(own << (8 - place));
      flips[place][own] = static_cast<std::uint8_t>((above != 0 ? std::countr_zero(above) : 0) +
                                                    (below != 0 ? std::countl_zero(below) : 0));
    }
  }
  return flips;
}();

/// How many discs `own` flips on the last empty square. Multiplication gathers each line into one byte.
[[gnu::always_inline]] inline int last_flips(Bitboard own, int index) {
  const Rays& from = rays[index];
  const auto& by_column = line_flips[index & 7];
  return by_column[(own >> (index & 56)) & 255] +
         line_flips[index >> 3][((own >> (index & 7)) & column_a) * 0x0102040810204080 >> 56] +
         by_column[(own & (from.up[2] | from.down[2])) * column_a >> 56] +
         by_column[(own & (from.up[3] | from.down[3])) * column_a >> 56];
}

}  // namespace flipbook::endgame
