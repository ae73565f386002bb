#pragma once

#include "core/analysis/solver/wide_queue.h"
#include "core/analysis/solver/wide_rows.h"

namespace flipbook::endgame::wide {

/// Gives the verdicts on positions with two empty squares, and on finished games.
template <class Kernel>
class LastTwo {
 public:
  using Bits = typename Kernel::Bits;

  explicit LastTwo(Queue<Kernel>& verdicts) : verdicts_(verdicts) {}

  /// Those in which the side to move must pass are kept for `decide_passed`.
  [[gnu::always_inline]] void decide(const Row<Bits>& rows, unsigned lanes) {
    const unsigned passing = decide_moving(rows, lanes);
    passed_.mover.add(passing, rows.other);
    passed_.other.add(passing, rows.mover);
    passed_.sides.add(passing, sides::turned(rows.sides));
  }

  int passed() const { return passed_.sides.size(); }

  /// The first `size` of them.
  [[gnu::noinline]] void decide_passed(int size) {
    for (int first = 0; first < size; first += Kernel::width) {
      const Row<Bits> rows{passed_.mover.vector_from(first), passed_.other.vector_from(first), Bits{},
                           passed_.sides.vector_from(first)};
      count_out(rows, decide_moving(rows, Kernel::lanes(size - first)));
    }
    for (Queue<Kernel>* words : {&passed_.mover, &passed_.other, &passed_.sides}) words->remove(size);
  }

  /// Neither side can move.
  [[gnu::always_inline]] void count_out(const Row<Bits>& rows, unsigned lanes) {
    if (lanes == 0) [[likely]]
      return;
    const Bits own = Kernel::counts(rows.mover);
    const Bits opposing = Kernel::counts(rows.other);
    const Bits discs = own > opposing ? 64 - opposing : own < opposing ? own : Bits{} + 32;
    add_verdicts(lanes, rows, discs + 1);
  }

 private:
  using Moves = MoveGenerator<Kernel>;

  struct Passed {
    Queue<Kernel> mover;
    Queue<Kernel> other;
    Queue<Kernel> sides;
  };

  /// A *tally* is one more than the mover's discs at the end, so that 0 can stand for no move.
  [[gnu::always_inline]] void add_verdicts(unsigned lanes, const Row<Bits>& rows, Bits tally) {
    verdicts_.add(lanes, tally > (rows.sides & sides::needed) ? sides::turned(rows.sides) : rows.sides);
  }

  /// Gives the lanes that have no move.
  [[gnu::always_inline]] unsigned decide_moving(const Row<Bits>& rows, unsigned lanes) {
    const Bits first = Kernel::highest_index(rows.empty());
    const Bits second = Kernel::highest_index(rows.empty() & -rows.empty());
    const Bits tally = tally_after(rows, first, second);
    const Bits other_tally = tally_after(rows, second, first);
    const Bits best = tally > other_tally ? tally : other_tally;
    const unsigned moving = lanes & Kernel::meeting(best, best);
    add_verdicts(moving, rows, best);
    return lanes ^ moving;
  }

  [[gnu::always_inline]] static Bits tally_after(const Row<Bits>& rows, Bits index, Bits last) {
    const Bits flipped = Moves::flips(rows.mover, rows.other, index);
    const Bits own = rows.mover | flipped | (Bits{} + 1) << index;
    const Bits exposed = Moves::last_flips(own, last);
    const Bits lost = own & exposed;
    const Bits discs = Kernel::counts(own ^ (lost != 0 ? lost : exposed));
    // A square that neither side can take goes to the winner.
    const Bits with_last = lost != 0 ? discs : (exposed | (discs & 32)) != 0 ? discs + 1 : discs;
    return flipped != 0 ? with_last + 1 : flipped;
  }

  Queue<Kernel>& verdicts_;
  Passed passed_;
};

}  // namespace flipbook::endgame::wide
