#include "core/replay/game.h"

namespace flipbook {

namespace {

Board after_moves_on_8x8(const Game& game, int moves) {
  Position last = game.record.start_position();
  Colour to_move = game.record.first_to_move();
  for_each_position(game, [&](Position position, Colour mover, Square move) {
    if (moves-- <= 0) return false;
    last = position.after(move);
    to_move = opponent(mover);
    return true;
  });
  const bool must_pass = last.legal_moves() == 0 && !last.is_over();
  return must_pass ? Board(last.passed(), opponent(to_move)) : Board(last, to_move);
}

}  // namespace

Board board_after(const Game& game, int moves) {
  if (game.record.shape() == Shape{}) return after_moves_on_8x8(game, moves);
  Board board = game.record.start();
  for_each_turn(game, [&](const Turn& turn) {
    if (turn.move.is_pass() || turn.placed >= moves || turn.placed >= game.verdict.moves) return;
    board.set_to_move(turn.colour);
    board.play(turn.move);
  });
  if (!board.can_move(board.to_move()) && !board.is_over()) board.pass();
  return board;
}

Board board_at_end(const Game& game, int turns, bool may_pass) {
  const Colour next = turns % 2 == 0 ? game.record.first_to_move() : opponent(game.record.first_to_move());
  const Position for_black{game.verdict.black, game.verdict.white};
  const Position position = next == Colour::black ? for_black : for_black.passed();
  const bool passes = may_pass && position.legal_moves() == 0;
  return passes ? Board(position.passed(), opponent(next)) : Board(position, next);
}

std::string players_of(const Record& record) {
  if (record[Field::black].empty() && record[Field::white].empty()) return {};
  const auto name = [&](Field side) { return std::string(record[side].empty() ? "?" : record[side]); };
  return name(Field::black) + " v " + name(Field::white);
}

}  // namespace flipbook
