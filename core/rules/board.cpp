#include "core/rules/board.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace flipbook {
namespace {

constexpr std::uint64_t each_byte = 0x0101010101010101;

constexpr auto no_cells = [] {
  std::array<Cell, 256> cells{};
  cells.fill(Cell::off_board);
  return cells;
}();

/// A `Cell`, or one of these.
enum class Symbol : std::uint8_t { space = 4, other = 8 };

constexpr auto symbols = [] {
  std::array<Symbol, 256> table{};
  table.fill(Symbol::other);
  const auto give = [&](std::string_view characters, auto meaning) {
    for (const char c : characters) table.at(static_cast<unsigned char>(c)) = static_cast<Symbol>(meaning);
  };
  give("Xx*Bb", Cell::black);
  give("OoWw", Cell::white);
  give("-.", Cell::empty);
  give("#", Cell::off_board);
  give(" \t\n", Symbol::space);
  return table;
}();

std::optional<Shape> shape_of(std::span<const Cell> cells) {
  const auto count = static_cast<int>(cells.size());
  if (count == Shape::octagon().squares() || (count == 100 && cells[0] == Cell::off_board)) return Shape::octagon();
  for (int size = Shape::smallest; size <= Shape::largest; ++size) {
    if (size * size == count) return Shape::square(size);
  }
  return std::nullopt;
}

/// How many squares a row lacks at either end.
int cut_from_row(Shape shape, int row) {
  int cut = 0;
  while (!shape.contains({cut, row})) ++cut;
  return cut;
}

}  // namespace

Board::Board(Shape shape) : cells_(no_cells), shape_(shape) {
  for (int row = 0; row < shape.size; ++row) {
    const int cut = cut_from_row(shape, row);
    std::fill_n(&cells_[Square(cut, row).code()], shape.size - 2 * cut, Cell::empty);
  }
  const int middle = shape.size / 2;
  set({middle - 1, middle - 1}, Cell::white);
  set({middle, middle}, Cell::white);
  set({middle, middle - 1}, Cell::black);
  set({middle - 1, middle}, Cell::black);
}

Board::Board(Position position, Colour to_move) : cells_(no_cells), to_move_(to_move) {
  // The row's bits, one to each byte.
  const auto spread = [](Bitboard discs, int row) {
    return ((((discs >> (8 * row) & 0xff) * each_byte & 0x8040201008040201) + 0x7f * each_byte) >> 7) & each_byte;
  };
  for (int row = 0; row < 8; ++row) {
    const std::uint64_t cells = spread(position.mover, row) * static_cast<unsigned>(disc_of(to_move)) |
                                spread(position.other, row) * static_cast<unsigned>(disc_of(opponent(to_move)));
    std::memcpy(&cells_[Square(0, row).code()], &cells, sizeof cells);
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
  // The squares, the side to move, and room for a space after it.
  std::array<Cell, Shape::largest * Shape::largest + 2> room;
  std::size_t count = 0;
  for (const char c : text) {
    const Symbol symbol = symbols[static_cast<unsigned char>(c)];
    if (symbol == Symbol::other || count == room.size()) return std::nullopt;
    room[count] = static_cast<Cell>(symbol);
    count += symbol == Symbol::space ? 0 : 1;
  }
  if (count == 0 || (room[count - 1] != Cell::black && room[count - 1] != Cell::white)) return std::nullopt;
  const Colour to_move = room[count - 1] == Cell::black ? Colour::black : Colour::white;
  const std::span<const Cell> cells(room.data(), count - 1);
  const auto shape = shape_of(cells);
  if (!shape) return std::nullopt;

  Board board(*shape);
  board.to_move_ = to_move;
  const bool lists_cut_squares = static_cast<int>(cells.size()) > shape->squares();
  const Cell* next = cells.data();
  for (int row = 0; row < shape->size; ++row) {
    const int cut = cut_from_row(*shape, row);
    const Cell* first = lists_cut_squares ? cells.data() + row * shape->size + cut : next;
    next = first + (shape->size - 2 * cut);
    if (std::find(first, next, Cell::off_board) != next) return std::nullopt;
    std::copy(first, next, &board.cells_[Square(cut, row).code()]);
  }
  return board;
}

Score Board::discs() const {
  // Counted in bytes, so that a vector takes many cells at once.
  static_assert(Shape::largest * Shape::largest <= UINT8_MAX);
  const auto count = [this](Cell disc) {
    std::uint8_t found = 0;
    for (const Cell cell : cells_) found = static_cast<std::uint8_t>(found + (cell == disc ? 1 : 0));
    return int{found};
  };
  return {count(Cell::black), count(Cell::white)};
}

std::string Board::squares_text() const {
  std::string text(std::size_t{shape_.size} * shape_.size, '#');
  char* next = text.data();
  for (int row = 0; row < shape_.size; ++row) {
    for (int column = 0; column < shape_.size; ++column) *next++ = "-XO#"[static_cast<int>(at({column, row}))];
  }
  return text;
}

std::string Board::text() const { return squares_text() + (to_move_ == Colour::black ? " X" : " O"); }

Position Board::position() const {
  // The lowest bit of each byte, as one byte.
  const auto gathered = [](std::uint64_t cells) { return (cells & each_byte) * 0x0102040810204080 >> 56; };
  static_assert(static_cast<int>(Cell::black) == 1 && static_cast<int>(Cell::white) == 2);
  Position for_black;
  for (int row = 0; row < 8; ++row) {
    std::uint64_t cells = 0;
    std::memcpy(&cells, &cells_[Square(0, row).code()], sizeof cells);
    for_black.mover |= gathered(cells & ~(cells >> 1)) << 8 * row;
    for_black.other |= gathered(cells >> 1 & ~cells) << 8 * row;
  }
  return to_move_ == Colour::black ? for_black : for_black.passed();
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
