#pragma once

#include <cstring>

#include "core/replay/lane_words.h"
#include "core/replay/playout.h"
#include "core/rules/move_generator.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace flipbook {

/// The playout kernel for one instruction set. `Lanes` is as for `Kernel`.
template <class Lanes>
class PlayoutKernel : LaneWords<Lanes> {
 public:
  static void run(KernelGames& games, const std::uint64_t* seeds) {
    alignas(64) Row most;
    std::memcpy(most, games.length, sizeof most);
    std::memset(games.length, 0, sizeof games.length);
    std::memset(games.moves, 0, sizeof games.moves);
    for (std::uint64_t step = 0; step < KernelGames::most_moves; ++step) {
      alignas(64) Row legal;
      alignas(64) Row indexes;
      for (int column = 0; column < KernelGames::width; column += lanes)
        store(legal + column,
              moves_after_any_pass(games, column) & Lanes::all_if_less(Bits{} + step, load(most + column)));
      std::uint64_t any_legal = 0;
      for (int column = 0; column < KernelGames::width; ++column) {
        const auto choices = static_cast<std::uint64_t>(__builtin_popcountll(legal[column]));
        indexes[column] = index_of_nth(legal[column], random_choice(seeds[column], step, choices));
        any_legal |= legal[column];
      }
      if (any_legal == 0) return;
      for (int column = 0; column < KernelGames::width; column += lanes)
        play(games, column, step, load(indexes + column), Lanes::all_if(load(legal + column)));
    }
  }

 private:
  using Bits = typename Lanes::Bits;
  using Moves = MoveGenerator<Lanes>;
  using Row = std::uint64_t[KernelGames::width];
  static constexpr int lanes = sizeof(Bits) / sizeof(std::uint64_t);

  using LaneWords<Lanes>::load;
  using LaneWords<Lanes>::store;

  /// 63 if there is no such bit.
  static std::uint64_t index_of_nth(std::uint64_t bits, std::uint64_t nth) {
#ifdef __BMI2__
    bits = _pdep_u64(std::uint64_t{1} << nth, bits);
#else
    for (; nth > 0; --nth) bits &= bits - 1;
#endif
    return static_cast<std::uint64_t>(__builtin_ctzll(bits | std::uint64_t{1} << 63));
  }

  static Bits moves_after_any_pass(KernelGames& games, int column) {
    const Bits mover = load(games.first + column);
    const Bits other = load(games.second + column);
    const Bits legal = Moves::legal_moves(mover, other);
    const Bits stuck = ~Lanes::all_if(legal);
    if (!Lanes::any(stuck)) [[likely]]
      return legal;
    const Bits difference = (mover ^ other) & stuck;
    store(games.first + column, mover ^ difference);
    store(games.second + column, other ^ difference);
    return Moves::legal_moves(mover ^ difference, other ^ difference);
  }

  static void play(KernelGames& games, int column, std::uint64_t step, Bits index, Bits playing) {
    const Bits mover = load(games.first + column);
    const Bits other = load(games.second + column);
    const Bits flipped = Moves::flips(mover, other, index) & playing;
    store(games.first + column, other ^ flipped);
    store(games.second + column, mover | flipped | (playing & 1) << index);
    store(games.length + column, load(games.length + column) + (playing & 1));
    std::uint64_t* word = games.moves[step / 8] + column;
    store(word, load(word) | (((index & 0x38) << 1 | (index & 7)) & playing) << (step % 8 * 8));
  }
};

}  // namespace flipbook
