#include "core/replay/random_games.h"

#include <cstring>
#include <utility>

#include "core/replay/playout.h"

namespace flipbook {
namespace {

auto playout_kernel_for([[maybe_unused]] Simd path) {
#ifdef __x86_64__
  if (path == Simd::avx2) return playout_kernel_avx2;
  if (path == Simd::avx512) return playout_kernel_avx512;
#endif
  return playout_kernel_scalar;
}

/// At most `KernelGames::width` games.
void play_group(std::span<const RandomGame> group, int length, RecordBuilder& builder, Simd path) {
  KernelGames games{};
  std::array<std::uint64_t, KernelGames::width> seeds{};
  const GameStart* last_start = nullptr;
  Position position;
  for (std::size_t column = 0; column < group.size(); ++column) {
    const auto [start, seed] = group[column];
    if (start->board().shape() != Shape{}) continue;
    if (std::exchange(last_start, start) != start) position = start->board().position();
    games.first[column] = position.mover;
    games.second[column] = position.other;
    games.length[column] = static_cast<std::uint64_t>(length - start->length());
    seeds[column] = seed;
  }
  playout_kernel_for(path)(games, seeds.data());
  for (std::size_t column = 0; column < group.size(); ++column) {
    const auto [start, seed] = group[column];
    if (start->board().shape() != Shape{}) {
      start->add_game(random_moves(start->board(), seed, length - start->length()), builder);
      continue;
    }
    std::array<Square, KernelGames::most_moves> moves;
    for (std::size_t word = 0; word < moves.size() / 8; ++word)
      std::memcpy(static_cast<void*>(&moves[8 * word]), &games.moves[word][column], 8);
    start->add_game(std::span(moves).first(static_cast<std::size_t>(games.length[column])), builder);
  }
}

}  // namespace

GameStart::GameStart(const Game& game, int length)
    : variant_(game.record[Field::variant]),
      komi_(game.record[Field::komi]),
      board_(board_after(game, std::min<int>(length, game.verdict.moves))) {
  if (!game.record.is_standard()) first_board_ = std::make_shared<Board>(game.record.start());
  moves_.reserve(game.record.moves.size());
  for (const Square move : game.record.moves) {
    if (!move.is_pass() && this->length() < length) moves_.push_back(move);
  }
}

void GameStart::add_game(std::span<const Square> more, RecordBuilder& builder) const {
  if (!variant_.empty()) builder.set(Field::variant, variant_);
  if (!komi_.empty()) builder.set(Field::komi, komi_);
  if (first_board_) builder.set_start(*first_board_);
  builder.add_squares(moves_);
  builder.add_squares(more);
  builder.finish({});
}

void play_random_games(std::span<const RandomGame> games, int length, Batch& batch, Simd path) {
  RecordBuilder builder(batch);
  for (std::size_t first = 0; first < games.size(); first += KernelGames::width)
    play_group(games.subspan(first, std::min<std::size_t>(KernelGames::width, games.size() - first)), length, builder,
               path);
}

std::vector<Square> random_moves(Board board, std::uint64_t seed, int most) {
  std::vector<Square> moves;
  while (std::ssize(moves) < most && !board.is_over()) {
    if (!board.can_move(board.to_move())) board.pass();
    const std::vector<Square> legal = board.legal_moves(board.to_move());
    board.play(moves.emplace_back(legal[static_cast<std::size_t>(random_choice(seed, moves.size(), legal.size()))]));
  }
  return moves;
}

}  // namespace flipbook
