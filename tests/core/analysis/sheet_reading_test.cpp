#include "core/analysis/repair/sheet_reading.h"

#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/transcripts.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

Sheet sheet_with(const std::vector<Square>& moves) {
  Sheet sheet;
  for (std::int16_t number = 0; const Square move : moves) sheet.cells.at(move.index()) = ++number;
  return sheet;
}

std::array<Looks, 64> plain_looks(const Sheet& sheet) {
  std::array<Looks, 64> squares{};
  for (std::size_t square = 0; square < 64; ++square) {
    squares[square].fill(sheet.cells[square] == Sheet::blank ? impossible_look : 150);
    squares[square].at(sheet.cells[square]) = 0;
  }
  return squares;
}

}  // namespace

TEST_CASE("the game settles squares that look a little more like other numbers", "[pictures]") {
  Random random(8);
  for (int round = 0; round < 10; ++round) {
    const std::vector<Square> moves = random_game(random);
    std::array<Looks, 64> squares = plain_looks(sheet_with(moves));
    for (int ply = round; ply < std::ssize(moves); ply += 7) {
      squares.at(moves[ply].index()).at(ply + 1) = 20;
      squares.at(moves[ply].index()).at((ply + 31) % 60 + 1) = 0;
    }
    const SheetReading reading = read_sheet(squares);
    CHECK((reading.sheet.cells == sheet_with(moves).cells && reading.doubts.empty() && reading.slips == 0));
  }
}

TEST_CASE("two legal readings are a doubt", "[pictures]") {
  // c3 and c4 may come in either order.
  std::array<Looks, 64> squares = plain_looks(sheet_with(moves_of("f5d6c3d3c4f4")));
  squares.at(Square(2, 2).index())[5] = squares.at(Square(2, 3).index())[3] = 2;
  const SheetReading reading = read_sheet(squares);
  REQUIRE(reading.doubts.size() == 2);
  CHECK(reading.doubts[0].square == Square(2, 2));
  CHECK(std::ranges::is_permutation(reading.doubts[0].readings, std::vector{3, 5}));
}

TEST_CASE("the move model alone does not choose between two readings", "[pictures]") {
  // Moves 58 and 59 of this game are legal in either order.
  const std::vector<Square> moves = moves_of(
      "f5d6c4d3c5b6c6f6e6d7c7d8d2c3b5a5f4g3f3b4a4a3h2e3e2g5g4f2h6e1a6c2d1e7a2c1b3h5h4h3c8h1e8h7f8b2g1f1a1b7g2b1a8b8a7g8"
      "h8g6f7g7");
  std::array<Looks, 64> squares = plain_looks(sheet_with(moves));
  for (const int ply : {57, 58}) squares.at(moves[ply].index())[58] = squares.at(moves[ply].index())[59] = 0;
  CHECK(read_sheet(squares).doubts.size() == 2);
}

TEST_CASE("a slip that is plainly written is not read away", "[pictures]") {
  Random random(9);
  const std::vector<Square> moves = moves_of(sample_game(1));
  for (int round = 0; round < 10; ++round) {
    Sheet sheet = sheet_with(moves);
    const int ply = 2 + pick(random, 50);
    std::int16_t& cell = sheet.cells.at(moves[ply].index());
    if (round % 5 == 0) std::swap(cell, sheet.cells.at(moves[ply + 1 + pick(random, 5)].index()));
    if (round % 5 == 1) cell = Sheet::blank;
    if (round % 5 == 2) cell += 10;
    for (std::int16_t& later : sheet.cells) {
      if (round % 5 > 2 && later > ply) later = static_cast<std::int16_t>(later + (round % 5 == 3 ? 1 : -1));
    }
    const SheetReading reading = read_sheet(plain_looks(sheet));
    INFO("round " << round);
    CHECK((reading.sheet.cells == sheet.cells && reading.doubts.empty()));
  }
}

TEST_CASE("a digit that is left out on a sheet that is otherwise clear is a slip", "[pictures]") {
  const std::vector<Square> moves = moves_of(sample_game(1));
  for (const int number : {22, 50, 55}) {
    Sheet sheet = sheet_with(moves);
    const auto square = static_cast<std::size_t>(moves[number - 1].index());
    sheet.cells.at(square) = static_cast<std::int16_t>(number / 10);
    std::array<Looks, 64> squares = plain_looks(sheet);
    squares.at(square).at(number) = 75;
    const SheetReading reading = read_sheet(squares);
    CHECK((reading.sheet.cells == sheet.cells && reading.doubts.empty()));
  }
}
