#include "core/replay/game.h"

namespace flipbook {

Board board_after(const Game& game, int moves) {
  Board board = game.record.start();
  for_each_turn(game, [&](const Turn& turn) {
    if (turn.move.is_pass() || turn.placed >= moves || turn.placed >= game.verdict.moves) return;
    board.set_to_move(turn.colour);
    board.play(turn.move);
  });
  if (!board.can_move(board.to_move()) && !board.is_over()) board.pass();
  return board;
}

std::string players_of(const Record& record) {
  if (record[Field::black].empty() && record[Field::white].empty()) return {};
  const auto name = [&](Field side) { return std::string(record[side].empty() ? "?" : record[side]); };
  return name(Field::black) + " v " + name(Field::white);
}

}  // namespace flipbook
