#include "core/rules/position.h"

namespace flipbook {

std::uint64_t perft(Position position, int depth) {
  if (depth == 0) return 1;
  Bitboard moves = position.legal_moves();
  if (moves == 0) return position.is_over() ? 1 : perft(position.passed(), depth - 1);
  if (depth == 1) return static_cast<std::uint64_t>(std::popcount(moves));
  std::uint64_t lines = 0;
  for (; moves != 0; moves &= moves - 1) lines += perft(position.after(first_square(moves)), depth - 1);
  return lines;
}

}  // namespace flipbook
