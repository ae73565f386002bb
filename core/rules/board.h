#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/position.h"
#include "core/rules/score.h"
#include "core/rules/symmetry.h"

namespace flipbook {

enum class Cell : std::uint8_t { empty, black, white, off_board };

constexpr Cell disc_of(Colour colour) { return colour == Colour::black ? Cell::black : Cell::white; }

/// The outline of a board. The octagonal one is 10×10 with three squares cut from each corner.
struct Shape {
  static constexpr int smallest = 4;
  static constexpr int largest = 14;

  std::uint8_t size = 8;
  bool octagonal = false;

  static constexpr std::optional<Shape> square(int size) {
    if (size < smallest || size > largest) return std::nullopt;
    return Shape{static_cast<std::uint8_t>(size), false};
  }
  static constexpr Shape octagon() { return {10, true}; }

  constexpr int squares() const { return size * size - (octagonal ? 12 : 0); }
  constexpr bool contains(Square square) const {
    const auto from_edge = [this](int line) { return line < size / 2 ? line : size - 1 - line; };
    return square.within(size) && (!octagonal || from_edge(square.column()) + from_edge(square.row()) > 1);
  }
  friend constexpr bool operator==(Shape, Shape) = default;
};

/// A position on a board of any shape, with the side to move: the plain engine, written to read like the rules.
class Board {
 public:
  /// The usual four discs, with Black to move.
  explicit Board(Shape shape = {});
  Board(Position position, Colour to_move);
  static Board empty(Shape shape);

  /// Reads the squares row by row (`X`, `*` or `B`; `O` or `W`; `-` or `.`; `#` if cut off) and then the side to move.
  /// Spaces are ignored.
  static std::optional<Board> parse(std::string_view text);

  Shape shape() const { return shape_; }
  Colour to_move() const { return to_move_; }
  Cell at(Square square) const { return cells_[square.code()]; }
  Score discs() const;
  /// The squares row by row, as `parse` reads them, without the side to move.
  std::string squares_text() const;
  /// The squares, a space and the side to move.
  std::string text() const;
  /// For an 8×8 board only.
  Position position() const;

  /// The discs that `colour` would flip; none if the move is not legal.
  std::vector<Square> flips(Square square, Colour colour) const;
  bool is_legal(Square square, Colour colour) const;
  std::vector<Square> legal_moves(Colour colour) const;
  bool can_move(Colour colour) const;
  bool is_over() const { return !can_move(Colour::black) && !can_move(Colour::white); }

  /// Plays a legal move for the side to move.
  void play(Square square);
  void pass() { to_move_ = opponent(to_move_); }
  /// Changes a square that is on the board.
  void set(Square square, Cell cell) { cells_[square.code()] = cell; }
  void set_to_move(Colour colour) { to_move_ = colour; }

  friend bool operator==(const Board& a, const Board& b) {
    return a.shape_ == b.shape_ && a.to_move_ == b.to_move_ &&
           std::memcmp(a.cells_.data(), b.cells_.data(), sizeof a.cells_) == 0;
  }

 private:
  struct Direction {
    int across;
    int down;
    Square from(Square square, int distance) const {
      return Square::at(square.column() + across * distance, square.row() + down * distance);
    }
  };
  static constexpr std::array<Direction, 8> directions{
      {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

  /// How many opposing discs a disc of `colour` on `square` brackets in one direction.
  int bracketed(Square square, Colour colour, Direction direction) const;

  std::array<Cell, 256> cells_{};
  Shape shape_;
  Colour to_move_ = Colour::black;
};

/// The squares of a shape, row by row.
std::vector<Square> squares_of(Shape shape);

Board turned(const Board& board, Symmetry symmetry);

/// As `perft` on a `Position`, for any board.
std::uint64_t perft(const Board& board, int depth);

}  // namespace flipbook
