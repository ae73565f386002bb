#include "core/rules/board.h"

#include <algorithm>

namespace flipbook {
namespace {

std::optional<Cell> parse_cell(char symbol) {
  switch (symbol) {
    case 'X':
    case 'x':
    case '*':
    case 'B':
    case 'b': return Cell::black;
    case 'O':
    case 'o':
    case 'W':
    case 'w': return Cell::white;
    case '-':
    case '.': return Cell::empty;
    case '#': return Cell::off_board;
    default: return std::nullopt;
  }
}

std::optional<Shape> shape_of(const std::vector<Cell>& cells) {
  const auto count = static_cast<int>(cells.size());
  if (count == Shape::octagon().squares() || (count == 100 && cells[0] == Cell::off_board)) return Shape::octagon();
  for (int size = Shape::smallest; size <= Shape::largest; ++size) {
    if (size * size == count) return Shape::square(size);
  }
  return std::nullopt;
}

}  // namespace

Board::Board(Shape shape) : shape_(shape) {
  cells_.fill(Cell::off_board);
  for (int row = 0; row < shape.size; ++row) {
    for (int column = 0; column < shape.size; ++column) {
      if (shape.contains({column, row})) set({column, row}, Cell::empty);
    }
  }
  const int middle = shape.size / 2;
  set({middle - 1, middle - 1}, Cell::white);
  set({middle, middle}, Cell::white);
  set({middle, middle - 1}, Cell::black);
  set({middle - 1, middle}, Cell::black);
}

Board::Board(Position position, Colour to_move) : to_move_(to_move) {
  cells_.fill(Cell::off_board);
  for (int index = 0; index < 64; ++index) {
    const Square square = Square::from_index(index);
    set(square, position.mover & bit(square)   ? disc_of(to_move)
                : position.other & bit(square) ? disc_of(opponent(to_move))
                                               : Cell::empty);
  }
}

Board Board::empty(Shape shape) {
  Board board(shape);
  for (Cell& cell : board.cells_) {
    if (cell != Cell::off_board) cell = Cell::empty;
  }
  return board;
}

std::optional<Board> Board::parse(std::string_view text) {
  std::vector<Cell> cells;
  for (const char symbol : text) {
    if (symbol == ' ' || symbol == '\t' || symbol == '\n') continue;
    const auto cell = parse_cell(symbol);
    if (!cell) return std::nullopt;
    cells.push_back(*cell);
  }
  if (cells.empty() || (cells.back() != Cell::black && cells.back() != Cell::white)) return std::nullopt;
  const Colour to_move = cells.back() == Cell::black ? Colour::black : Colour::white;
  cells.pop_back();
  const auto shape = shape_of(cells);
  if (!shape) return std::nullopt;

  Board board(*shape);
  board.to_move_ = to_move;
  const bool lists_cut_squares = static_cast<int>(cells.size()) > shape->squares();
  std::size_t next = 0;
  for (const Square square : squares_of(*shape)) {
    const Cell cell = cells[lists_cut_squares ? square.row() * shape->size + square.column() : next++];
    if (cell == Cell::off_board) return std::nullopt;
    board.set(square, cell);
  }
  return board;
}

Score Board::discs() const {
  return {static_cast<int>(std::count(cells_.begin(), cells_.end(), Cell::black)),
          static_cast<int>(std::count(cells_.begin(), cells_.end(), Cell::white))};
}

std::string Board::squares_text() const {
  std::string text;
  for (int row = 0; row < shape_.size; ++row) {
    for (int column = 0; column < shape_.size; ++column) text += "-XO#"[static_cast<int>(at({column, row}))];
  }
  return text;
}

std::string Board::text() const { return squares_text() + (to_move_ == Colour::black ? " X" : " O"); }

Position Board::position() const {
  Position position;
  for (int index = 0; index < 64; ++index) {
    const Square square = Square::from_index(index);
    if (at(square) == disc_of(to_move_)) position.mover |= bit(square);
    if (at(square) == disc_of(opponent(to_move_))) position.other |= bit(square);
  }
  return position;
}

int Board::bracketed(Square square, Colour colour, Direction direction) const {
  int distance = 1;
  while (at(direction.from(square, distance)) == disc_of(opponent(colour))) ++distance;
  return at(direction.from(square, distance)) == disc_of(colour) ? distance - 1 : 0;
}

std::vector<Square> Board::flips(Square square, Colour colour) const {
  std::vector<Square> flipped;
  if (at(square) != Cell::empty) return flipped;
  for (const Direction direction : directions) {
    for (int distance = bracketed(square, colour, direction); distance > 0; --distance) {
      flipped.push_back(direction.from(square, distance));
    }
  }
  return flipped;
}

bool Board::is_legal(Square square, Colour colour) const {
  return at(square) == Cell::empty && std::any_of(directions.begin(), directions.end(), [&](Direction direction) {
           return bracketed(square, colour, direction) > 0;
         });
}

std::vector<Square> Board::legal_moves(Colour colour) const {
  std::vector<Square> moves = squares_of(shape_);
  std::erase_if(moves, [&](Square square) { return !is_legal(square, colour); });
  return moves;
}

bool Board::can_move(Colour colour) const {
  for (int row = 0; row < shape_.size; ++row) {
    for (int column = 0; column < shape_.size; ++column) {
      if (is_legal({column, row}, colour)) return true;
    }
  }
  return false;
}

void Board::play(Square square) {
  for (const Direction direction : directions) {
    for (int distance = bracketed(square, to_move_, direction); distance > 0; --distance) {
      set(direction.from(square, distance), disc_of(to_move_));
    }
  }
  set(square, disc_of(to_move_));
  pass();
}

std::vector<Square> squares_of(Shape shape) {
  std::vector<Square> squares;
  squares.reserve(static_cast<std::size_t>(shape.squares()));
  for (int row = 0; row < shape.size; ++row) {
    for (int column = 0; column < shape.size; ++column) {
      if (shape.contains({column, row})) squares.emplace_back(column, row);
    }
  }
  return squares;
}

Board turned(const Board& board, Symmetry symmetry) {
  Board image = board;
  for (const Square square : squares_of(board.shape())) {
    image.set(turned(square, symmetry, board.shape().size), board.at(square));
  }
  return image;
}

std::uint64_t perft(const Board& board, int depth) {
  if (depth == 0 || board.is_over()) return 1;
  std::uint64_t lines = 0;
  for (const Square move : board.legal_moves(board.to_move())) {
    Board next = board;
    next.play(move);
    lines += perft(next, depth - 1);
  }
  if (lines > 0) return lines;
  Board next = board;
  next.pass();
  return perft(next, depth - 1);
}

}  // namespace flipbook
