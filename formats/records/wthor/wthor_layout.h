#pragma once

#include <cstddef>
#include <cstdint>

namespace flipbook {

/// The two boards that WTHOR files hold.
struct WthorLayout {
  /// Three name indexes and two scores come before the moves.
  static constexpr std::size_t score_offset = 6;
  static constexpr std::size_t theoretical_offset = 7;
  static constexpr std::size_t moves_offset = 8;

  int size;
  /// A move is `row_factor × row + column`, both counted from 1.
  int row_factor;

  static constexpr WthorLayout of(int board_size) {
    return board_size == 10 ? WthorLayout{10, 12} : WthorLayout{8, 10};
  }
  constexpr std::size_t most_moves() const { return static_cast<std::size_t>(size * size - 4); }
  /// Version 2 of the format wrote a game without a result as a draw, and in a file of unsolved games gave it a
  /// theoretical score of one more.
  constexpr char drawn_score() const { return static_cast<char>(size * size / 2); }
  constexpr char no_result_mark() const { return static_cast<char>(drawn_score() + 1); }
  constexpr std::size_t game_bytes() const { return moves_offset + most_moves(); }
};

/// Other programs take no byte for "unknown". With one empty square the theoretical score is the real one, so a file of
/// unsolved games gives this as its depth, and repeats each score.
constexpr std::uint8_t unsolved_empties = 1;
/// The federation's depth, and the one that a header means by 0.
constexpr std::uint8_t usual_wthor_empties = 24;
constexpr std::uint8_t unstated_wthor_empties = 22;

}  // namespace flipbook
