#pragma once

// A trained guess at the effort of a proof that a position's value is below a threshold: the logarithm of its nodes.
// Nearly any sound move settles most questions, so the move to try first is the one whose proof is shortest.
//
// It is the sum of a rule of thumb, a weight for each of the evaluation's groups of squares, and a network with one
// hidden layer over some counts.

#include "core/analysis/solver/evaluation.h"

namespace flipbook::endgame {

/// An effort of this much more is twice the nodes.
constexpr int units_per_doubling = 256;
/// Of a group's weight, in those units.
constexpr int effort_weight_scale = 4;

constexpr int hidden_units = 16;
/// What one input adds to each hidden unit. The even units raise the effort, and the odd ones lower it.
struct alignas(32) HiddenRow {
  std::array<std::int16_t, hidden_units> of;
};

/// What the guess is made from, besides the groups.
struct Prospect {
  Position position;
  Bitboard moves;
  Bitboard opposing_moves;
  /// By the evaluation.
  int value;
  /// The opponent's stable discs.
  int stable;
  int threshold;
};

/// Above this there are too few samples, and the effort is taken to grow steadily.
constexpr int most_rated_empties = 17;
/// Each count has this many rows, and is held within them.
constexpr int rows_per_input = 32;
constexpr int effort_inputs = 16;
constexpr int hidden_rows = effort_inputs * rows_per_input;

struct EffortWeights {
  /// As a stage of the evaluation has them.
  const char* groups;
  const HiddenRow* rows;
};

EffortWeights trained_effort();

[[gnu::always_inline]] inline int effort_by_rule(const Prospect& prospect) {
  constexpr int per_value_unit = 3;
  constexpr int per_move = 35;
  const int beyond = count(empty_in(prospect.position)) - most_rated_empties;
  return per_value_unit * (prospect.value - units_per_disc * prospect.threshold) + per_move * count(prospect.moves) +
         (beyond > 0 ? beyond * units_per_doubling : 0);
}

/// Calls `visit` with the row of each input. The first is the number of empty squares.
template <class Visit>
[[gnu::always_inline]] inline void for_each_row(const Prospect& prospect, Visit visit) {
  const auto [position, own, opposing, value, stable, threshold] = prospect;
  const Bitboard empty = empty_in(position);
  const Bitboard alone = lonely(empty);
  const auto up_to = [](int most, int number) __attribute__((always_inline)) { return number < most ? number : most; };
  int first_row = 0;
  const auto input = [&](int number) __attribute__((always_inline)) {
    visit(first_row + up_to(rows_per_input - 1, number > 0 ? number : 0));
    first_row += rows_per_input;
  };
  input(up_to(most_rated_empties, count(empty)));
  input(count(own));
  input(count(opposing));
  input(count(own & opposing));
  input((threshold + max_value) >> 2);
  input((value - units_per_disc * threshold + 384) >> 4);
  input((max_value - 2 * stable - threshold) >> 2);
  input(((max_value - 2 * count(position.other) - threshold) >> 2) + 16);
  input(up_to(3, count(alone & own & ~opposing)) + 4 * count(alone & opposing & ~own));
  input(up_to(3, count(alone & own & opposing)) + 4 * count(alone & ~own & ~opposing));
  input(count(own & corner_squares) + 5 * count(opposing & corner_squares));
  input(count(around(position.other) & empty));
  input(count(around(position.other) & empty & ~own));
  input(count(around(position.mover) & empty));
  input(count(around(empty) & position.other));
  input(count(around(empty) & position.mover));
}

[[gnu::always_inline]] inline int effort_by_network(const Prospect& prospect, const HiddenRow* rows) {
  using Units [[gnu::vector_size(sizeof(HiddenRow))]] = std::int16_t;
  Units hidden{};
  for_each_row(
      prospect, [&](int row) __attribute__((always_inline)) {
        Units term;
        __builtin_memcpy(&term, &rows[row], sizeof term);
        hidden += term;
      });
  constexpr Units signs{1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1};
  hidden = (hidden & (hidden > 0)) * signs;
  std::int16_t total = 0;
  for (int unit = 0; unit < hidden_units; ++unit) total = static_cast<std::int16_t>(total + hidden[unit]);
  return total;
}

}  // namespace flipbook::endgame
