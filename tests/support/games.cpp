#include "tests/support/games.h"

namespace flipbook::test {

std::vector<Square> random_game(Random& random, Board board) {
  std::vector<Square> moves;
  while (!board.is_over()) {
    if (!board.can_move(board.to_move())) board.pass();
    const std::vector<Square> legal = board.legal_moves(board.to_move());
    moves.push_back(legal[pick(random, legal.size())]);
    board.play(moves.back());
  }
  return moves;
}

std::vector<Square> moves_of(std::string_view text) {
  std::vector<Square> moves;
  while (!text.empty()) {
    const std::size_t length = text.size() > 2 && text[2] >= '0' && text[2] <= '9' ? 3 : 2;
    const std::string_view word = text.substr(0, length);
    moves.push_back(word == "pa" ? Square::pass() : parse_square(word).value_or(Square::unknown()));
    text.remove_prefix(word.size());
  }
  return moves;
}

std::string text_of(const std::vector<Square>& moves) {
  std::string text;
  for (const Square move : moves) text += to_string(move);
  return text;
}

}  // namespace flipbook::test
