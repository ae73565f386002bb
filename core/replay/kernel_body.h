#pragma once

#include "core/replay/kernel.h"
#include "core/replay/lane_words.h"
#include "core/rules/move_generator.h"

namespace flipbook {

/// The kernel for one instruction set. Besides what `MoveGenerator` needs, `Lanes` supplies `any`, whether some bit of
/// some lane is set, and `all_if_less`.
template <class Lanes>
class Kernel : LaneWords<Lanes> {
 public:
  static void run(KernelGames& games, KernelSteps* steps) {
    std::uint64_t longest = 0;
    for (const std::uint64_t length : games.length) longest = length > longest ? length : longest;
    for (int column = 0; column < KernelGames::width; column += lanes * interleave) {
      steps == nullptr ? run_columns<false>(games, column, longest, steps)
                       : run_columns<true>(games, column, longest, steps);
    }
    count_discs(games, longest);
  }

 private:
  static void count_discs(KernelGames& games, std::uint64_t longest) {
    for (int column = 0; column < KernelGames::width; ++column) {
      games.pass_count[column] = count(games.passes[column]);
      // The two sides changed places at every step and at every pass.
      const bool exchanged = ((longest + games.pass_count[column]) & 1) != 0;
      const std::uint64_t difference = exchanged ? games.first[column] ^ games.second[column] : 0;
      games.first_count[column] = count(games.first[column] ^= difference);
      games.second_count[column] = count(games.second[column] ^= difference);
    }
  }

  using Bits = typename Lanes::Bits;
  using Moves = MoveGenerator<Lanes>;
  static constexpr int lanes = sizeof(Bits) / sizeof(std::uint64_t);
  /// Independent vectors in flight, to cover the latency of each one's chain.
  static constexpr int interleave = 4;
  static constexpr std::uint64_t each_byte = 0x0101010101010101;

  struct State {
    Bits mover, other, length, indexes, passes, broken;
  };

  static std::uint8_t count(std::uint64_t bits) { return static_cast<std::uint8_t>(__builtin_popcountll(bits)); }

  using LaneWords<Lanes>::load;
  using LaneWords<Lanes>::store;

  template <bool keeps_steps>
  static void run_columns(KernelGames& games, int first_column, std::uint64_t longest, KernelSteps* steps) {
    State states[interleave];
    for (int i = 0; i < interleave; ++i) {
      const int column = first_column + i * lanes;
      states[i] = {
          load(games.first + column), load(games.second + column), load(games.length + column), Bits{}, Bits{}, Bits{}};
    }
    for (std::uint64_t step = 0; step < longest; ++step) {
      if (step % 8 == 0) {
        for (int i = 0; i < interleave; ++i) {
          const Bits codes = load(games.moves[step / 8] + first_column + i * lanes);
          states[i].broken |= codes & (0x88 * each_byte);
          states[i].indexes = ((codes >> 1) & (0x38 * each_byte)) | (codes & (0x07 * each_byte));
        }
      }
      for (int i = 0; i < interleave; ++i) {
        const auto [mover, other] = play(states[i], step);
        if constexpr (keeps_steps) {
          const int column = first_column + i * lanes;
          store(steps->mover[step] + column, mover);
          store(steps->other[step] + column, other);
          store(steps->legal[step] + column, Moves::legal_moves(mover, other));
        }
      }
    }
    for (int i = 0; i < interleave; ++i) {
      const State& state = states[i];
      const int column = first_column + i * lanes;
      const bool has_empties = Lanes::any(~(state.mover | state.other));
      store(games.open + column,
            has_empties ? Moves::legal_moves(state.mover, state.other) | Moves::legal_moves(state.other, state.mover)
                        : Bits{});
      store(games.first + column, state.mover);
      store(games.second + column, state.other);
      store(games.passes + column, state.passes);
      store(games.broken + column, state.broken);
    }
  }

  struct Sides {
    Bits mover, other;
  };

  /// Returns the position that the move was played in.
  [[gnu::always_inline]] static Sides play(State& state, std::uint64_t step) {
    const Bits index = state.indexes & 63;
    const Bits playing = Lanes::all_if_less(Bits{} + step, state.length);
    const Bits square = (playing & 1) << index;
    Bits mover = state.mover;
    Bits other = state.other;
    Bits flipped = Moves::flips(mover, other, index) & playing;
    // A move that flips something is legal, so only the rare one that does not needs the list of legal moves.
    if (const Bits stuck = playing & ~Lanes::all_if(flipped); Lanes::any(stuck)) [[unlikely]] {
      state.broken |= stuck & Moves::legal_moves(mover, other);
      state.passes |= stuck & (std::uint64_t{1} << step);
      const Bits difference = (mover ^ other) & stuck;
      mover ^= difference;
      other ^= difference;
      flipped = Moves::flips(mover, other, index) & playing;
      state.broken |= playing & ~Lanes::all_if(flipped);
    }
    state.broken |= square & (mover | other);
    state.mover = other ^ flipped;
    state.other = mover | flipped | square;
    state.indexes >>= 8;
    return {mover, other};
  }
};

}  // namespace flipbook
