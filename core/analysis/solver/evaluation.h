#pragma once

// The evaluation that orders moves: a sum of trained weights, one for the contents of each of some groups of squares,
// one for each side's number of moves, and one for the number of empty squares.

#include <array>
#include <cstdint>
#include <string_view>

#include "core/analysis/solver/bits.h"
#include "core/rules/symmetry.h"

namespace flipbook::endgame {

constexpr int units_per_disc = 4;

/// A weight is one printable character, so that the generated file is small and is used as it stands.
constexpr int zero_weight = 'P';
constexpr int max_weight = 45;

/// The weights of all stages, one stage after another.
const char* trained_weights();

constexpr int stages = 3;
[[gnu::always_inline]] constexpr int stage_of(int empties) { return (empties > 12) + (empties > 17); }

/// The shapes of the groups. All the images of one shape share their weights.
inline constexpr std::array<std::string_view, 8> pattern_shapes{
    "b2a1b1c1d1e1f1g1h1g2", "a1b1c1a2b2c2a3b3c3", "a2b2c2d2e2f2g2h2", "a3b3c3d3e3f3g3h3",
    "a4b4c4d4e4f4g4h4",     "a1b2c3d4e5f6g7h8",   "b1c2d3e4f5g6h7",   "c1d2e3f4g5h6"};
constexpr int pattern_count = 30;

/// One number for each group, with spare ones to fill a vector.
struct alignas(64) PatternNumbers {
  std::array<std::uint16_t, 32> of;
};

/// A group's contents are read as a number in base 3: 1 for a disc of the side to move, 2 for an opposing one.
struct PatternLayout {
  /// For each square, the worth of its digit in each group.
  std::array<PatternNumbers, 64> digits;
  /// Where each group's weights start within a stage.
  std::array<int, pattern_count> starts;
  int size;
};

inline constexpr PatternLayout pattern_layout = [] {
  PatternLayout layout{};
  std::array<Bitboard, pattern_count> covered{};
  int groups = 0;
  for (const std::string_view shape : pattern_shapes) {
    int digit = 1;
    for (const Symmetry symmetry : all_symmetries) {
      const auto square = [&](std::size_t at) {
        return turned(Square(shape[at] - 'a', shape[at + 1] - '1'), symmetry);
      };
      Bitboard squares = 0;
      for (std::size_t at = 0; at < shape.size(); at += 2) squares |= bit(square(at));
      bool seen = false;
      for (const Bitboard earlier : covered) seen = seen || earlier == squares;
      if (seen) continue;
      digit = 1;
      for (std::size_t at = 0; at < shape.size(); at += 2, digit *= 3) {
        layout.digits[square(at).index()].of[groups] = static_cast<std::uint16_t>(digit);
      }
      covered[groups] = squares;
      layout.starts[groups++] = layout.size;
    }
    layout.size += digit;
  }
  return layout;
}();

constexpr int own_moves_start = pattern_layout.size;
constexpr int opposing_moves_start = own_moves_start + most_empties + 1;
constexpr int empties_start = opposing_moves_start + most_empties + 1;
constexpr int stage_size = empties_start + most_empties + 1;
constexpr int term_count = pattern_count + 3;

/// The contents of every group as each side sees them, kept up to date move by move.
class Patterns {
 public:
  Patterns() = default;
  [[gnu::always_inline]] explicit Patterns(Position position) {
    const Numbers own = sum(position.mover);
    const Numbers opposing = sum(position.other);
    for (int half = 0; half < 2; ++half) {
      own_.of[half] = own.of[half] + 2 * opposing.of[half];
      opposing_.of[half] = opposing.of[half] + 2 * own.of[half];
    }
  }

  /// After a move on `index`.
  [[gnu::always_inline]] Patterns(const Patterns& before, int index, Bitboard flipped) {
    const Numbers change = sum(flipped);
    for (int half = 0; half < 2; ++half) {
      const Half placed = digits_of(index, half);
      own_.of[half] = before.opposing_.of[half] + change.of[half] + 2 * placed;
      opposing_.of[half] = before.own_.of[half] - change.of[half] + placed;
    }
  }

  [[gnu::always_inline]] Patterns passed() const {
    Patterns other = *this;
    for (int half = 0; half < 2; ++half) {
      other.own_.of[half] = opposing_.of[half];
      other.opposing_.of[half] = own_.of[half];
    }
    return other;
  }

  /// Calls `visit` with the place, within a stage, of each weight that counts.
  template <class Visit>
  [[gnu::always_inline]] void for_each_term(int own_moves, int opposing_moves, int empties, Visit visit) const {
    Numbers contents;
    for (int half = 0; half < 2; ++half) contents.of[half] = own_.of[half];
    // A number is loaded from memory in half the time that it takes to pick it out of a register.
    asm("" : "+m"(contents));
#pragma GCC unroll 32
    for (int group = 0; group < pattern_count; ++group)
      visit(std::size_t{contents.of[group / 16][group % 16]} + pattern_layout.starts[group]);
    visit(own_moves_start + own_moves);
    visit(opposing_moves_start + opposing_moves);
    visit(empties_start + empties);
  }

 private:
  using Half [[gnu::vector_size(32), gnu::may_alias]] = std::uint16_t;
  struct Numbers {
    Half of[2];
  };

  [[gnu::always_inline]] static const Half& digits_of(int index, int half) {
    return reinterpret_cast<const Half*>(&pattern_layout.digits[index])[half];
  }

  [[gnu::always_inline]] static Numbers sum(Bitboard squares) {
    Numbers total{};
    for (; squares != 0; squares &= squares - 1) {
      for (int half = 0; half < 2; ++half) total.of[half] += digits_of(lowest(squares), half);
    }
    return total;
  }

  Numbers own_;
  Numbers opposing_;
};

}  // namespace flipbook::endgame
