#pragma once

// Replays games with one bit for each: a vector holds one square of as many boards as it has bits. That takes fewer
// instructions than `Kernel`, but only pays with most of the bits in use.

#include <cstring>

#include "core/replay/kernel.h"
#include "core/replay/sliced_boards.h"

namespace flipbook {

/// `Lanes` supplies the vector type `Bits`, and `any`, whether some bit of one is set.
template <class Lanes>
class SlicedKernel {
 public:
  /// Does what `Kernel::run` does, without steps, for `KernelGames::groups` groups.
  static void run(KernelGames* groups) {
    for (int first = 0; first < KernelGames::groups; first += groups_at_once) run_once(groups + first);
  }

 private:
  using Bits = typename Lanes::Bits;
  static constexpr int squares = 64;
  static constexpr int lanes = sizeof(Bits) / sizeof(std::uint64_t);
  static constexpr int groups_at_once = squares * lanes / KernelGames::width;
  static_assert(KernelGames::groups % groups_at_once == 0);
  /// A word of each game. Bit n of a lane of `planes[b]` is bit b of that lane's game in the nth vector of games.
  using Planes = Bits[squares];

  static void run_once(KernelGames* groups) {
    SlicedBoards<Lanes> boards;
    Planes playing, codes, passes;
    slice(groups, boards.firsts, [](KernelGames& games, int column) { return load(games.first + column); });
    slice(groups, boards.occupied,
          [](KernelGames& games, int column) { return load(games.first + column) | load(games.second + column); });
    slice(groups, playing, [](KernelGames& games, int column) {
      const Bits length = load(games.length + column);
      return (((Bits{} + 1) << (length & 63)) - 1) | -(length >> 6);
    });
    for (int step = 0; step < squares; ++step) {
      passes[step] = Bits{};
      playing[step] &= ~boards.broken;
      if (!Lanes::any(playing[step])) continue;
      if (step % 8 == 0)
        slice(groups, codes, [&](KernelGames& games, int column) { return load(games.moves[step / 8] + column); });
      passes[step] = boards.play(codes + step % 8 * 8, playing[step]);
      playing[step] &= ~boards.broken;
    }
    if (Lanes::any(boards.broken)) cut_lengths(groups, playing);
    const Bits open = boards.can_move(Bits{}) | boards.can_move(~Bits{});
    transpose(boards.firsts);
    transpose(boards.occupied);
    transpose(passes);
    for_each_vector(groups, [&](KernelGames& games, int column, int vector) {
      store(games.first + column, boards.firsts[vector]);
      store(games.second + column, boards.occupied[vector] ^ boards.firsts[vector]);
      store(games.passes + column, passes[vector]);
      store(games.broken + column, boards.broken >> vector & 1);
      store(games.open + column, open >> vector & 1);
    });
    for (int group = 0; group < groups_at_once; ++group) count_discs(groups[group]);
  }

  /// `played` has the games in which each step was a legal move.
  [[gnu::noinline]] static void cut_lengths(KernelGames* groups, Planes& played) {
    transpose(played);
    for_each_vector(groups, [&](KernelGames& games, int column, int vector) {
      for (int lane = 0; lane < lanes; ++lane)
        games.length[column + lane] = static_cast<std::uint64_t>(__builtin_popcountll(played[vector][lane]));
    });
  }

  static void count_discs(KernelGames& games) {
    const auto count = [](std::uint64_t bits) { return static_cast<std::uint8_t>(__builtin_popcountll(bits)); };
    for (int column = 0; column < KernelGames::width; ++column) {
      games.pass_count[column] = count(games.passes[column]);
      games.first_count[column] = count(games.first[column]);
      games.second_count[column] = count(games.second[column]);
    }
  }

  static Bits load(const std::uint64_t* from) {
    Bits bits;
    std::memcpy(&bits, from, sizeof bits);
    return bits;
  }
  static void store(std::uint64_t* to, Bits bits) { std::memcpy(to, &bits, sizeof bits); }

  template <class Visit>
  static void for_each_vector(KernelGames* groups, Visit visit) {
    for (int group = 0, vector = 0; group < groups_at_once; ++group) {
      for (int column = 0; column < KernelGames::width; column += lanes) visit(groups[group], column, vector++);
    }
  }

  template <class Words>
  static void slice(KernelGames* groups, Planes& planes, Words words) {
    for_each_vector(groups, [&](KernelGames& games, int column, int vector) { planes[vector] = words(games, column); });
    transpose(planes);
  }

  /// Exchanges the off-diagonal blocks of three sizes, among eight rows that stay in registers.
  template <int stride>
  [[gnu::always_inline]] static void exchange_blocks(Bits* first_row) {
    Bits rows[8];
    for (int i = 0; i < 8; ++i) rows[i] = first_row[i * stride];
#pragma GCC unroll 3
    for (int gap = 1; gap < 8; gap *= 2) {
      const int size = gap * stride;
      const std::uint64_t low_blocks = ~std::uint64_t{0} / ((std::uint64_t{1} << size) + 1);
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) {
        if ((i & gap) != 0) continue;
        const Bits difference = ((rows[i] >> size) ^ rows[i + gap]) & low_blocks;
        rows[i] ^= difference << size;
        rows[i + gap] ^= difference;
      }
    }
    for (int i = 0; i < 8; ++i) first_row[i * stride] = rows[i];
  }

  [[gnu::noinline]] static void transpose(Planes& planes) {
    for (int row = 0; row < squares; row += 8) exchange_blocks<1>(planes + row);
    for (int row = 0; row < 8; ++row) exchange_blocks<8>(planes + row);
  }
};

}  // namespace flipbook
