#pragma once

// Replays many 8×8 games at once. One game is a chain of dependent steps, so each vector lane takes a game of its own.

#include <cstdint>

namespace flipbook {

/// The games of one call, a column each. Plain arrays, since this header is compiled for several instruction sets.
struct alignas(64) KernelGames {
  static constexpr int width = 32;
  static constexpr int most_moves = 64;
  /// How many of these a sliced kernel takes at once.
  static constexpr int groups = 8;

  /// `Square::code`s without passes, eight to a word from the low byte up, then zeros.
  std::uint64_t moves[most_moves / 8][width];
  std::uint64_t length[width];
  /// In: the discs of the side that starts, and of the other. Out: the same two sides' discs at the end.
  std::uint64_t first[width];
  std::uint64_t second[width];
  /// Out: bit n is set if a pass came after n moves.
  std::uint64_t passes[width];
  /// Out: not zero if some move was illegal; the other results then mean nothing. But a sliced kernel stops such a
  /// game before that move, and cuts its `length`.
  std::uint64_t broken[width];
  /// Out: not zero if either side can still move.
  std::uint64_t open[width];
  std::uint8_t first_count[width];
  std::uint8_t second_count[width];
  std::uint8_t pass_count[width];
};

/// Before each move: the position as its player sees it, and its legal moves.
struct alignas(64) KernelSteps {
  std::uint64_t mover[KernelGames::most_moves][KernelGames::width];
  std::uint64_t other[KernelGames::most_moves][KernelGames::width];
  std::uint64_t legal[KernelGames::most_moves][KernelGames::width];
};

/// `steps` is filled unless it is null.
void replay_kernel_scalar(KernelGames& games, KernelSteps* steps);
void replay_kernel_avx2(KernelGames& games, KernelSteps* steps);
void replay_kernel_avx512(KernelGames& games, KernelSteps* steps);
/// The same for `KernelGames::groups` groups of games.
void replay_sliced_128(KernelGames* groups);
void replay_sliced_avx2(KernelGames* groups);
void replay_sliced_avx512(KernelGames* groups);

using KernelFunction = void (*)(KernelGames&, KernelSteps*);
enum class Simd : std::uint8_t;
KernelFunction kernel_for(Simd path);

using SlicedKernelFunction = void (*)(KernelGames*);
/// Null if the path has none.
SlicedKernelFunction sliced_kernel_for(Simd path);

}  // namespace flipbook
