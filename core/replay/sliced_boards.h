#pragma once

// The rules, on boards that have one bit each of a vector. A move copies out the four lines through its square, finds
// their flips and puts those back, so after a pass only the short middle step is done again.
//
// It is all AND, OR and XOR, of which compilers make one instruction from two where there is AVX-512's ternary logic.

namespace flipbook {

template <class Lanes>
class SlicedBoards {
 public:
  using Bits = typename Lanes::Bits;
  static constexpr int squares = 64;

  /// By square: the games that have a disc there, and those in which it is the starting side's.
  Bits occupied[squares];
  Bits firsts[squares];
  /// The games that have had an illegal move.
  Bits broken{};

  /// `code` is the eight bits of the move. Returns the games in which a pass came before it. A game in which it is
  /// illegal stays as it was, and must not be played on.
  Bits play(const Bits* code, Bits playing) {
    select(code, playing);
    copy_lines();
    broken |= (code[3] | code[7]) & playing;
    for (int column = 0; column < 8; ++column) broken |= lines_[across].occupied[column] & columns_[column];
    // A move that flips something is legal, so only one that does not needs the proof that there was no other.
    const Bits stuck = playing & ~find_flips() & ~broken;
    if (Lanes::any(stuck)) {
      broken |= stuck & can_move(seconds_turn_);
      seconds_turn_ ^= stuck;
      if (Lanes::any(stuck & ~broken)) broken |= playing & ~find_flips();
    }
    if (Lanes::any(playing & broken)) unselect(broken);
    put_back();
    seconds_turn_ = ~seconds_turn_;
    return stuck & ~broken;
  }

  /// The games in which a side has a move: the second side in `for_second`, and the first in the others.
  [[gnu::noinline]] Bits can_move(Bits for_second) const {
    Bits mover[squares], other[squares];
    for (int square = 0; square < squares; ++square) {
      mover[square] = occupied[square] & (firsts[square] ^ for_second);
      other[square] = occupied[square] ^ mover[square];
    }
    Bits can{};
    for_each_line([&](auto line) __attribute__((always_inline)) {
      Bits after_mover{};
      Bits after_empty{};
#pragma GCC unroll 8
      for (int i = 1; i < line.last; ++i) {
        after_mover = other[line[i]] & (mover[line[i - 1]] | after_mover);
        Bits blocked = occupied[line[i - 1]] & ~after_empty;
        settle(blocked);
        after_empty = other[line[i]] & ~blocked;
        can |= (after_mover & ~occupied[line[i + 1]]) | (after_empty & mover[line[i + 1]]);
        settle(can);
      }
    });
    return can;
  }

 private:
  enum Direction { across, down, falling, rising, directions };

  /// One line through the move. Its squares are numbered by column, or by row for `down`; any off the board are empty.
  struct Copy {
    Bits occupied[8];
    Bits firsts[8];
    Bits flipped[8];
  };

  static constexpr int falling_of(int row, int column) { return column + 7 - row; }
  static constexpr int rising_of(int row, int column) { return column + row; }
  static constexpr bool can_flip_along(int diagonal) { return diagonal >= 2 && diagonal <= 12; }
  static constexpr bool is_inner(int place) { return place > 0 && place < 7; }

  /// Keeps the compiler from rearranging a sum into more instructions, or terms that it would have to hold in memory.
  [[gnu::always_inline]] static void settle([[maybe_unused]] Bits& sum) {
#ifdef __x86_64__
    asm("" : "+v"(sum));
#endif
  }

  /// The games in which two bits spell `value`.
  [[gnu::always_inline]] static Bits spell(Bits low, Bits high, int value) {
    return ((value & 1) != 0 ? low : ~low) & ((value & 2) != 0 ? high : ~high);
  }

  /// Marks the games by the sum of two numbers of three bits.
  [[gnu::always_inline]] static void select_by_sum(const Bits* left, const Bits* right, Bits invert_right,
                                                   Bits* games) {
    Bits sum[3];
    Bits carry{};
#pragma GCC unroll 3
    for (int bit = 0; bit < 3; ++bit) {
      const Bits differing = left[bit] ^ right[bit] ^ invert_right;
      sum[bit] = differing ^ carry;
      carry = (differing & carry) | (~differing & left[bit]);
    }
#pragma GCC unroll 16
    for (int value = 2; value <= 12; ++value)
      games[value] = spell(sum[0], sum[1], value) & spell(sum[2], carry, value >> 2);
  }

  void select(const Bits* code, Bits playing) {
#pragma GCC unroll 8
    for (int place = 0; place < 8; ++place) {
      columns_[place] = spell(code[0], code[1], place) & (place < 4 ? ~code[2] : code[2]) & playing;
      rows_[place] = spell(code[4], code[5], place) & (place < 4 ? ~code[6] : code[6]) & playing;
    }
    select_by_sum(code, code + 4, ~Bits{}, fallings_);
    select_by_sum(code, code + 4, Bits{}, risings_);
  }

  [[gnu::noinline]] void unselect(Bits games) {
    for (Bits& row : rows_) row &= ~games;
    for (Bits& column : columns_) column &= ~games;
    for (Copy& line : lines_) {
      for (int place = 1; place < 7; ++place) line.flipped[place] &= ~games;
    }
  }

  struct Sum {
    Bits occupied{};
    Bits firsts{};
  };

  [[gnu::always_inline]] void add(Sum& sum, int square, Bits games) const {
    sum.occupied |= occupied[square] & games;
    sum.firsts |= firsts[square] & games;
    settle(sum.occupied);
    settle(sum.firsts);
  }

  [[gnu::always_inline]] void keep(Direction direction, int place, const Sum& sum) {
    lines_[direction].occupied[place] = sum.occupied;
    lines_[direction].firsts[place] = sum.firsts;
  }

  [[gnu::noinline]] void copy_lines() {
#pragma GCC unroll 8
    for (int column = 0; column < 8; ++column) {
      Sum in_row, in_falling, in_rising;
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) {
        const int square = 8 * row + column;
        add(in_row, square, rows_[row]);
        if (can_flip_along(falling_of(row, column))) add(in_falling, square, fallings_[falling_of(row, column)]);
        if (can_flip_along(rising_of(row, column))) add(in_rising, square, risings_[rising_of(row, column)]);
      }
      keep(across, column, in_row);
      keep(falling, column, in_falling);
      keep(rising, column, in_rising);
      asm("" ::: "memory");
    }
#pragma GCC unroll 1
    for (int row = 0; row < 8; ++row) {
      Sum in_column;
#pragma GCC unroll 8
      for (int column = 0; column < 8; ++column) add(in_column, 8 * row + column, columns_[column]);
      keep(down, row, in_column);
    }
  }

  /// Returns the games with any.
  [[gnu::noinline]] Bits find_flips() {
    Bits any{};
#pragma GCC unroll 1
    for (int direction = 0; direction < directions; ++direction) {
      Copy& line = lines_[direction];
      const Bits* played = direction == down ? rows_ : columns_;
      Bits mover[8];
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) mover[i] = line.occupied[i] & (line.firsts[i] ^ seconds_turn_);
      // Forwards, find the runs that start at either kind of end; backwards, keep those that stop at the other kind.
      Bits after_played[8]{};
      Bits after_mover[8]{};
#pragma GCC unroll 8
      for (int i = 1; i < 7; ++i) {
        const Bits other = line.occupied[i] ^ mover[i];
        after_played[i] = other & (played[i - 1] | after_played[i - 1]);
        after_mover[i] = other & (mover[i - 1] | after_mover[i - 1]);
      }
      Bits before_mover{};
      Bits before_played{};
#pragma GCC unroll 8
      for (int i = 6; i > 0; --i) {
        before_mover = after_played[i] & (mover[i + 1] | before_mover);
        before_played = after_mover[i] & (played[i + 1] | before_played);
        line.flipped[i] = before_mover | before_played;
        any |= line.flipped[i];
      }
    }
    return any;
  }

  [[gnu::noinline]] void put_back() {
#pragma GCC unroll 8
    for (int column = 0; column < 8; ++column) {
      const Bits in_column = columns_[column];
      // The new disc goes in with the row's flips.
      Bits along_row = in_column & ~seconds_turn_;
      if (is_inner(column)) along_row |= lines_[across].flipped[column];
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) {
        Bits change = rows_[row] & along_row;
        if (is_inner(row)) change |= in_column & lines_[down].flipped[row];
        if (is_inner(row) && is_inner(column)) {
          change |= fallings_[falling_of(row, column)] & lines_[falling].flipped[column];
          change |= risings_[rising_of(row, column)] & lines_[rising].flipped[column];
        }
        firsts[8 * row + column] ^= change;
        occupied[8 * row + column] |= rows_[row] & in_column;
      }
      asm("" ::: "memory");
    }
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

  Bits seconds_turn_{};
  /// The games whose move is in each row, column and diagonal.
  Bits rows_[8];
  Bits columns_[8];
  Bits fallings_[15];
  Bits risings_[15];
  Copy lines_[directions];
};

}  // namespace flipbook
