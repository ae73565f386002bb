#include "core/replay/trace.h"

#include <cstring>

namespace flipbook {

bool Trace::add(const Game& game) {
  std::array<std::uint8_t, KernelGames::most_moves> codes{};
  std::size_t length = 0;
  for (const Square move : game.record.moves) {
    if (!move.is_pass() && length < std::min<std::size_t>(game.verdict.moves, codes.size()))
      codes[length++] = move.code();
  }
  for (std::size_t word = 0; word < codes.size() / 8; ++word)
    std::memcpy(&games_->moves[word][count_], &codes[8 * word], 8);
  const Position start = game.record.start_position();
  games_->length[count_] = length;
  games_->first[count_] = start.mover;
  games_->second[count_] = start.other;
  first_colours_[count_] = game.record.first_to_move();
  return ++count_ < KernelGames::width;
}

void Trace::run_kernel() {
  for (int column = count_; column < KernelGames::width; ++column) games_->length[column] = 0;
  if (count_ > 0) kernel_(*games_, steps_.get());
}

}  // namespace flipbook
