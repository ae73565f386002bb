#pragma once

#include <array>
#include <cstring>

#include "core/query/column.h"
#include "core/replay/game.h"
#include "core/rules/symmetry.h"

namespace flipbook {

/// A position, and the move played from it. Its first `npy_bytes` are also a row of the .npy file.
struct PositionRow {
  static constexpr std::int8_t unknown_margin = -128;
  static constexpr std::uint8_t no_move = 255;
  static constexpr std::size_t npy_bytes = 36;
  static constexpr std::string_view npy_description =
      "[('black', '<u8'), ('white', '<u8'), ('legal_moves', '<u8'), ('game', '<u4'), ('to_move', '|u1'), ('played', "
      "'|u1'), ('empties', '|u1'), ('margin', '|i1'), ('index', '<u4')]";

  Bitboard black;
  Bitboard white;
  Bitboard legal_moves;
  std::uint32_t game;
  Colour to_move;
  std::uint8_t played;
  std::uint8_t empties;
  /// For the side to move.
  std::int8_t margin;
  /// Its game's, in the whole input.
  std::uint32_t index;

  /// With nothing of its game.
  static PositionRow of(Position position, Colour mover, Bitboard legal_moves, std::uint8_t played) {
    const Position for_black = mover == Colour::black ? position : position.passed();
    return {for_black.mover, for_black.other, legal_moves, 0, mover, played, 0, unknown_margin, 0};
  }
  /// The same, and works out the rest.
  static PositionRow of(Position position, Colour mover, std::optional<Square> played);

  Position position() const { return to_move == Colour::black ? Position{black, white} : Position{white, black}; }

  /// As words, since a copy of the whole would wait for its small fields to be stored.
  char* put(char* at) const {
    const std::uint64_t small_fields = game | static_cast<std::uint64_t>(to_move) << 32 | std::uint64_t{played} << 40 |
                                       std::uint64_t{empties} << 48 |
                                       std::uint64_t{static_cast<std::uint8_t>(margin)} << 56;
    for (const std::uint64_t word : {black, white, legal_moves, small_fields})
      at = static_cast<char*>(std::memcpy(at, &word, 8)) + 8;
    return static_cast<char*>(std::memcpy(at, &index, sizeof index)) + sizeof index;
  }

  /// What makes two positions the same.
  using Identity = std::array<char, 17>;
  Identity identity() const {
    Identity bytes{};
    std::memcpy(bytes.data(), this, 16);
    bytes[16] = static_cast<char>(to_move);
    return bytes;
  }

  PositionRow image(Symmetry symmetry) const;
  /// 64 of X, O and -; valid until this thread asks again.
  std::string_view squares() const;
};

static_assert(offsetof(PositionRow, index) + sizeof(PositionRow::index) == PositionRow::npy_bytes);

/// The game's final margin for each side to move. That of a faulty game is unknown, whatever its record says.
std::array<std::int8_t, 2> final_margins(const Game& game);
/// Throws a `Failure` if a row has no room for it.
std::uint32_t as_row_index(std::uint64_t index);
/// The rows before the legal moves of an 8×8 game, one at a time: `Trace` is for many.
std::vector<PositionRow> rows_of(const Game& game, std::uint64_t index);

struct PlacedPosition {
  std::string_view source;
  std::uint64_t game;
  int move;
  const PositionRow& position;
};

Columns<PlacedPosition> position_columns();

}  // namespace flipbook
