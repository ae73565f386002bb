#pragma once

#include <array>
#include <cstring>

#include "core/query/column.h"
#include "core/rules/symmetry.h"

namespace flipbook {

/// A position before a move. This is also a row of the .npy file.
struct PositionRow {
  static constexpr std::int8_t unknown_margin = -128;
  static constexpr std::string_view npy_description =
      "[('black', '<u8'), ('white', '<u8'), ('legal_moves', '<u8'), ('game', '<u4'), ('to_move', '|u1'), ('played', "
      "'|u1'), ('empties', '|u1'), ('margin', '|i1')]";

  Bitboard black;
  Bitboard white;
  Bitboard legal_moves;
  std::uint32_t game;
  Colour to_move;
  std::uint8_t played;
  std::uint8_t empties;
  /// For the side to move.
  std::int8_t margin;

  /// As four words, since a copy of the whole would wait for its small fields to be stored.
  char* put(char* at) const {
    const std::uint64_t small_fields = game | static_cast<std::uint64_t>(to_move) << 32 | std::uint64_t{played} << 40 |
                                       std::uint64_t{empties} << 48 |
                                       std::uint64_t{static_cast<std::uint8_t>(margin)} << 56;
    for (const std::uint64_t word : {black, white, legal_moves, small_fields})
      at = static_cast<char*>(std::memcpy(at, &word, 8)) + 8;
    return at;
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

static_assert(sizeof(PositionRow) == 32);

struct PlacedPosition {
  std::string_view source;
  std::uint64_t game;
  int move;
  const PositionRow& position;
};

Columns<PlacedPosition> position_columns();

}  // namespace flipbook
