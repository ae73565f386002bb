#pragma once

// Random games. Each has a seed of its own, so it is the same whichever thread, lane or engine plays it.

#include <cstdint>

#include "core/replay/kernel.h"

namespace flipbook {

/// SplitMix64's word at this place of the series that `seed` starts.
[[gnu::always_inline]] inline std::uint64_t random_word(std::uint64_t seed, std::uint64_t place) {
  std::uint64_t word = seed + (place + 1) * 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

/// Which of `choices` moves, in the order a1, b1 … h8, a game plays after it has drawn `drawn` others.
[[gnu::always_inline]] inline std::uint64_t random_choice(std::uint64_t seed, std::uint64_t drawn,
                                                          std::uint64_t choices) {
  // 56 bits leave room for any board's choices, and no bias that could be measured.
  return (random_word(seed, drawn) >> 8) * choices >> 56;
}

/// Plays on from `first` and `second` for at most `length` moves, and sets `moves` and `length`. There is a seed for
/// each column.
void playout_kernel_scalar(KernelGames& games, const std::uint64_t* seeds);
void playout_kernel_avx2(KernelGames& games, const std::uint64_t* seeds);
void playout_kernel_avx512(KernelGames& games, const std::uint64_t* seeds);

}  // namespace flipbook
