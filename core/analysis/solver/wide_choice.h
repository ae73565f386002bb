#pragma once

#include "core/analysis/solver/stability.h"
#include "core/analysis/solver/wide_looks.h"
#include "core/analysis/solver/wide_rows.h"

namespace flipbook::endgame::wide {

/// The ways to choose the move that a row tries next. The further from the end, the more care is worth its time.
enum class Care : std::uint8_t { squares, looks, replies, stability };

/// Each lane's move, with what was found out in choosing it.
template <class Kernel>
struct Choice {
  using Bits = typename Kernel::Bits;

  template <Care care>
  [[gnu::always_inline]] void make(const Row<Bits>& rows) {
    if constexpr (care == Care::squares) {
      const Bits alone = Kernel::preferring(rows.moves, lonely(rows.empty()));
      index = Kernel::highest_index(Kernel::preferring(alone, Bits{} + corner_squares));
    } else if constexpr (care == Care::looks) {
      index = Looks<Kernel>(rows.other, rows.empty()).best_of(rows.moves);
    } else {
      make_by_replies<care>(rows);
    }
  }

  /// Any, for a row that has no move.
  Bits index;
  // From `Care::replies`.
  Bits flipped;
  Bits replies;
  /// How many of the mover's discs are then stable, from `Care::stability`.
  Bits stable;

 private:
  /// Plays the moves that look best, and takes the one that leaves the fewest replies.
  template <Care care>
  [[gnu::always_inline]] void make_by_replies(const Row<Bits>& rows) {
    constexpr int candidates = care == Care::stability ? candidates_for_stability : candidates_for_replies;
    const Looks<Kernel> looks(rows.other, rows.empty());
    Choice best{};
    Bits least = ~Bits{};
    Bits left = rows.moves;
    Bits next = looks.best_of(left);
#pragma GCC unroll 8
    for (int rank = 0; rank < candidates; ++rank) {
      Choice one{next};
      // A row that runs out of moves repeats its last.
      left = Kernel::preferring(left, ~((Bits{} + 1) << next));
      next = looks.best_of(left);
      const Bits cost = one.template play<care>(rows, rank);
      const auto is_better = cost < least;
      least = is_better ? cost : least;
      best = {is_better ? one.index : best.index, is_better ? one.flipped : best.flipped,
              is_better ? one.replies : best.replies, is_better ? one.stable : best.stable};
    }
    *this = best;
  }

  /// Gives the move's cost.
  template <Care care>
  [[gnu::always_inline]] Bits play(const Row<Bits>& rows, int rank) {
    flipped = MoveGenerator<Kernel>::flips(rows.mover, rows.other, index);
    const Bits own = rows.mover | flipped | (Bits{} + 1) << index;
    const Bits empty = ~(own | rows.other);
    replies = MoveGenerator<Kernel>::legal_moves(rows.other ^ flipped, own);
    Bits cost = Kernel::counts(replies) * reply_cost + Kernel::counts(replies & lonely(empty)) * lonely_reply_cost +
                static_cast<Bitboard>(rank * rank_cost);
    cost = (replies & corner_squares) != 0 ? cost + corner_reply_cost : cost;
    if constexpr (care != Care::stability) return cost;
    stable = Kernel::counts(stable_among(own, empty));
    return stable >= (rows.sides & sides::needed) ? Bits{} : cost + 65 - stable;
  }
};

}  // namespace flipbook::endgame::wide
