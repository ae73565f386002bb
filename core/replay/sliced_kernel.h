#pragma once

// Replays games with one bit for each: a vector holds one square of as many boards as it has bits. That takes fewer
// instructions than `Kernel`, but only pays with most of the bits in use.

#include "core/replay/kernel_body.h"

namespace flipbook {

template <class Lanes>
class SlicedKernel {
 public:
  /// Does what `Kernel::run` does, without steps, for `KernelGames::groups` groups.
  static void run(KernelGames* groups) {
    std::uint64_t longest = 0;
    for (int group = 0; group < KernelGames::groups; ++group) {
      for (const std::uint64_t length : groups[group].length) longest = length > longest ? length : longest;
    }
    Planes mover, other, playing, codes, passes;
    slice(groups, mover, [](KernelGames& games, int column) { return load(games.first + column); });
    slice(groups, other, [](KernelGames& games, int column) { return load(games.second + column); });
    slice(groups, playing, [](KernelGames& games, int column) {
      const Bits length = load(games.length + column);
      return (((Bits{} + 1) << (length & 63)) - 1) | -(length >> 6);
    });
    Bits broken{};
    for (std::uint64_t step = 0; step < squares; ++step) {
      passes[step] = Bits{};
      if (step >= longest) continue;
      if (step % 8 == 0)
        slice(groups, codes, [&](KernelGames& games, int column) { return load(games.moves[step / 8] + column); });
      passes[step] = play(mover, other, codes + step % 8 * 8, playing[step], broken);
    }
    const Bits open = can_move(mover, other) | can_move(other, mover);
    transpose(mover);
    transpose(other);
    transpose(passes);
    for_each_vector(groups, [&](KernelGames& games, int column, int vector) {
      store(games.first + column, mover[vector]);
      store(games.second + column, other[vector]);
      store(games.passes + column, passes[vector]);
      store(games.broken + column, broken >> vector & 1);
      store(games.open + column, open >> vector & 1);
    });
    for (int group = 0; group < KernelGames::groups; ++group) Kernel<Lanes>::count_discs(groups[group], longest);
  }

 private:
  using Bits = typename Lanes::Bits;
  static constexpr int squares = 64;
  static constexpr int lanes = sizeof(Bits) / sizeof(std::uint64_t);
  static_assert(squares * lanes == KernelGames::groups * KernelGames::width);
  /// A word of each game. Bit n of a lane of `planes[b]` is bit b of that lane's game in the nth vector of games.
  using Planes = Bits[squares];

  static Bits load(const std::uint64_t* from) { return Kernel<Lanes>::load(from); }
  static void store(std::uint64_t* to, Bits bits) { Kernel<Lanes>::store(to, bits); }

  template <class Visit>
  static void for_each_vector(KernelGames* groups, Visit visit) {
    for (int group = 0, vector = 0; group < KernelGames::groups; ++group) {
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

  template <int step, int length>
  struct Line {
    int start;
    constexpr int operator[](int i) const { return start + i * step; }
    static constexpr int last = length - 1;
  };

  template <int length, class Visit>
  [[gnu::always_inline]] static void for_each_diagonal(Visit visit) {
    visit(Line<9, length>{8 - length});
    visit(Line<7, length>{length - 1});
    if constexpr (length < 8) {
      visit(Line<9, length>{8 * (8 - length)});
      visit(Line<7, length>{8 * (8 - length) + 7});
      for_each_diagonal<length + 1>(visit);
    }
  }

  /// Every line that is long enough for a flip.
  template <class Visit>
  [[gnu::always_inline]] static void for_each_line(Visit visit) {
    for (int row = 0; row < 8; ++row) visit(Line<1, 8>{8 * row});
    for (int column = 0; column < 8; ++column) visit(Line<8, 8>{column});
    for_each_diagonal<3>(visit);
  }

  /// Adds the discs of `other` between the square that is played and a disc of `mover`. Returns the games with any.
  [[gnu::noinline]] static Bits add_flips(const Bits* __restrict mover, const Bits* __restrict other,
                                          const Bits* __restrict played, Bits* __restrict flipped) {
    Bits any{};
    for_each_line([&](auto line) __attribute__((always_inline)) {
      // Forwards, find the runs that start at either kind of end; backwards, keep those that stop at the other kind.
      Bits after_played[8]{};
      Bits after_mover[8]{};
#pragma GCC unroll 8
      for (int i = 1; i < line.last; ++i) {
        after_played[i] = other[line[i]] & (played[line[i - 1]] | after_played[i - 1]);
        after_mover[i] = other[line[i]] & (mover[line[i - 1]] | after_mover[i - 1]);
      }
      Bits before_mover{};
      Bits before_played{};
#pragma GCC unroll 8
      for (int i = line.last - 1; i > 0; --i) {
        before_mover = after_played[i] & (mover[line[i + 1]] | before_mover);
        before_played = after_mover[i] & (played[line[i + 1]] | before_played);
        flipped[line[i]] |= before_mover | before_played;
      }
    });
    for (int square = 0; square < squares; ++square) any |= flipped[square];
    return any;
  }

  [[gnu::noinline]] static Bits can_move(const Planes& mover, const Planes& other) {
    Planes empty;
    for (int square = 0; square < squares; ++square) empty[square] = ~(mover[square] | other[square]);
    Bits can{};
    for_each_line([&](auto line) __attribute__((always_inline)) {
      Bits after_mover{};
      Bits after_empty{};
#pragma GCC unroll 8
      for (int i = 1; i < line.last; ++i) {
        after_mover = other[line[i]] & (mover[line[i - 1]] | after_mover);
        after_empty = other[line[i]] & (empty[line[i - 1]] | after_empty);
        can |= (after_mover & empty[line[i + 1]]) | (after_empty & mover[line[i + 1]]);
      }
    });
    return can;
  }

  /// The games in which these three bits spell `value`.
  static Bits spell(const Bits* bits, int value) {
    return ((value & 1) != 0 ? bits[0] : ~bits[0]) & ((value & 2) != 0 ? bits[1] : ~bits[1]) &
           ((value & 4) != 0 ? bits[2] : ~bits[2]);
  }

  /// `code` is the eight bits of the move. Returns the games in which a pass came before it.
  static Bits play(Planes& mover, Planes& other, const Bits* code, Bits playing, Bits& broken) {
    Planes played, flipped;
    Bits columns[8];
#pragma GCC unroll 8
    for (int column = 0; column < 8; ++column) columns[column] = spell(code, column) & playing;
#pragma GCC unroll 8
    for (int row = 0; row < 8; ++row) {
      const Bits in_row = spell(code + 4, row);
      for (int column = 0; column < 8; ++column) {
        played[8 * row + column] = in_row & columns[column];
        flipped[8 * row + column] = Bits{};
      }
    }
    const Bits stuck = playing & ~add_flips(mover, other, played, flipped);
    if (Lanes::any(stuck)) {
      broken |= stuck & can_move(mover, other);
      for (int square = 0; square < squares; ++square) {
        const Bits difference = (mover[square] ^ other[square]) & stuck;
        mover[square] ^= difference;
        other[square] ^= difference;
      }
      broken |= playing & ~add_flips(mover, other, played, flipped);
    }
    Bits misplaced = code[3] | code[7];
    for (int square = 0; square < squares; ++square) {
      const Bits own = mover[square];
      misplaced |= played[square] & (own | other[square]);
      mover[square] = other[square] ^ flipped[square];
      other[square] = own | flipped[square] | played[square];
    }
    broken |= misplaced;
    return stuck;
  }
};

}  // namespace flipbook
