#include <array>

#include "core/rules/board.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

using namespace flipbook;
using namespace flipbook::test;

TEST_CASE("both engines count the known lines of play", "[rules]") {
  constexpr std::array<std::uint64_t, 9> lines{4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288};
  for (int depth = 1; depth <= 9; ++depth) CHECK(perft(Position::start(), depth) == lines.at(depth - 1));
  for (int depth = 1; depth <= 6; ++depth) CHECK(perft(Board(), depth) == lines.at(depth - 1));
}

TEST_CASE("after f5 White has f4, d6 and f6", "[rules]") {
  Board board;
  CHECK(board.flips(Square(5, 4), Colour::black) == moves_of("e5"));
  board.play(Square(5, 4));
  CHECK(board.legal_moves(Colour::white) == moves_of("f4d6f6"));
}

TEST_CASE("the tuned engine flips what the plain one flips, on any position", "[rules]") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Bitboard filled = round % 2 == 0 ? random() | Bitboard{random()} << 1 : ~(Bitboard{1} << pick(random, 64));
    const Bitboard mine = round % 3 == 0 ? random() : random() & Bitboard{random()} >> 1;
    const Position position{filled & mine, filled & ~mine};
    const Board board(position, Colour::white);
    Bitboard legal = 0;
    for (const Square square : squares_of({})) {
      if (board.at(square) != Cell::empty) continue;
      Bitboard flipped = 0;
      for (const Square disc : board.flips(square, Colour::white)) flipped |= bit(disc);
      REQUIRE(position.flips(square) == flipped);
      if (flipped != 0) legal |= bit(square);
    }
    REQUIRE(position.legal_moves() == legal);
  }
}

TEST_CASE("symmetries agree on squares and bitboards, and four keep the start", "[rules]") {
  for (const Symmetry symmetry : all_symmetries) {
    for (const Square square : squares_of({})) {
      REQUIRE(turned(bit(square), symmetry) == bit(turned(square, symmetry)));
      REQUIRE(turned(turned(square, symmetry), inverse(symmetry)) == square);
    }
  }
  for (const Symmetry symmetry : start_symmetries) CHECK(turned(Board(), symmetry) == Board());
  for (const Square first : moves_of("d3c4f5e6")) CHECK(to_string(turned(first, opening_symmetry(first))) == "f5");
}

TEST_CASE("the tournament score gives the empty squares to the winner", "[rules]") {
  CHECK(tournament_score({34, 29}) == Score{35, 29});
  CHECK(tournament_score({0, 48}) == Score{0, 64});
  CHECK(tournament_score({31, 31}) == Score{32, 32});
}

TEST_CASE("a board of any shape reads back from its text", "[rules]") {
  for (const Shape shape : {Shape{4}, Shape{}, Shape{14}, Shape::octagon()}) {
    Board board(shape);
    board.play(board.legal_moves(Colour::black).front());
    CHECK(Board::parse(board.text()) == board);
    CHECK(static_cast<int>(squares_of(shape).size()) == shape.squares());
  }
  CHECK_FALSE(Board::parse("XO- X"));
}
