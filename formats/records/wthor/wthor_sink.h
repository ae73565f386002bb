#pragma once

#include "formats/records/format.h"

namespace flipbook {

/// The two boards that WTHOR files hold.
struct WthorLayout {
  /// Three name indexes and two scores come before the moves.
  static constexpr std::size_t moves_offset = 8;

  int size;
  /// A move is `row_factor × row + column`, both counted from 1.
  int row_factor;

  static constexpr WthorLayout of(int board_size) {
    return board_size == 10 ? WthorLayout{10, 12} : WthorLayout{8, 10};
  }
  constexpr std::size_t most_moves() const { return static_cast<std::size_t>(size * size - 4); }
  /// A game without a result is written as a draw. In a file of unsolved games, a theoretical score of one more then
  /// says that it is none.
  constexpr char drawn_score() const { return static_cast<char>(size * size / 2); }
  constexpr char no_result_mark() const { return static_cast<char>(drawn_score() + 1); }
  constexpr std::size_t game_bytes() const { return moves_offset + most_moves(); }
};

/// Other programs take no byte for "unknown". With one empty square the theoretical score is the real one, so a file of
/// unsolved games gives this as its depth, and repeats each score.
constexpr std::uint8_t unsolved_empties = 1;

/// Names get their indexes in order, so writing has two steps: any thread drafts a game, and the sink finishes it.
Aspects draft_wthor_game(const Game& game, Buffer& out);

/// A directory gets a file for each year; anything else is one file. The names files go beside it.
std::unique_ptr<GameSink> open_wthor_sink(const std::string& path);

}  // namespace flipbook
