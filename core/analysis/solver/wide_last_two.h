#pragma once

#include "core/analysis/solver/wide_queue.h"
#include "core/analysis/solver/wide_rows.h"

namespace flipbook::endgame::wide {

/// Gives the verdicts on positions with two empty squares, and on finished games. As a rule one move settles such a
/// position, so a second waits in a queue.
template <class Kernel>
class LastTwo {
 public:
  using Bits = typename Kernel::Bits;

  explicit LastTwo(Queue<Kernel>& verdicts) : verdicts_(verdicts) {}

  /// `rows` are those of so many lanes.
  [[gnu::noinline]] void decide(const Row<Bits>* rows, int size) {
    const auto pass = [&](const Row<Bits>& stuck, unsigned lanes) __attribute__((always_inline)) {
      passed_.add(lanes, stuck.other, stuck.mover, sides::turned(stuck.sides));
    };
    try_first(
        size, [&](int at) { return rows[at]; }, pass);
  }

  int passed() const { return passed_.size(); }
  int seconds() const { return seconds_.size(); }

  /// The first `size` of those in which the side to move had to pass.
  [[gnu::noinline]] void decide_passed(int size) {
    const auto rows_at = [&](int at) __attribute__((always_inline)) {
      const auto [mover, other, word] = passed_.vectors_from(at * width);
      return Row<Bits>{mover, other, Bits{}, word};
    };
    try_first(size, rows_at, [&](const Row<Bits>& rows, unsigned lanes) { count_out(rows, lanes); });
    passed_.remove(size);
  }

  /// The first `size` of those whose first move fell short.
  [[gnu::noinline]] void decide_seconds(int size) {
    for (int first = 0; first < size; first += width) {
      const auto [own, last, word] = seconds_.vectors_from(first);
      add_verdicts(Kernel::lanes(size - first), final_discs(own, last), word);
    }
    seconds_.remove(size);
  }

  /// Neither side can move.
  [[gnu::always_inline]] void count_out(const Row<Bits>& rows, unsigned lanes) {
    if (lanes == 0) [[likely]]
      return;
    const Bits own = Kernel::counts(rows.mover);
    const Bits opposing = Kernel::counts(rows.other);
    add_verdicts(lanes, own > opposing ? 64 - opposing : own < opposing ? own : Bits{} + 32, rows.sides);
  }

 private:
  using Moves = MoveGenerator<Kernel>;
  static constexpr int width = Kernel::width;

  /// A move on one of the two squares.
  struct Try {
    /// The mover's discs after it, or none if it is not legal.
    Bits own;
    /// The index of the square that is left.
    Bits last;
  };

  /// Calls `stuck` with the lanes that have no move.
  template <class RowsAt, class Stuck>
  [[gnu::always_inline]] void try_first(int size, RowsAt rows_at, Stuck stuck) {
    for (int at = 0; at * width < size; ++at) {
      const Row<Bits> rows = rows_at(at);
      const Bits high = Kernel::highest_index(rows.empty());
      const Bits low = Kernel::highest_index(rows.empty() & -rows.empty());
      const Try one{own_after(rows, high), low};
      const Try other{own_after(rows, low), high};
      const auto is_legal = one.own != 0;
      firsts_[at] = {is_legal ? one.own : other.own, is_legal ? one.last : other.last};
      spares_[at] = {is_legal ? other.own : one.own, other.last};
    }
    for (int at = 0; at * width < size; ++at) {
      const Row<Bits> rows = rows_at(at);
      const Try first = firsts_[at];
      const Try spare = spares_[at];
      const unsigned lanes = Kernel::lanes(size - at * width);
      const unsigned moving = lanes & Kernel::meeting(first.own, first.own);
      const Bits discs = final_discs(first.own, first.last);
      const unsigned again =
          lanes & Kernel::meeting(spare.own, spare.own) & ~Kernel::reaching(discs, rows.sides & sides::needed);
      add_verdicts(moving ^ again, discs, rows.sides);
      seconds_.add(again, spare.own, spare.last, rows.sides);
      stuck(rows, lanes ^ moving);
    }
  }

  [[gnu::always_inline]] void add_verdicts(unsigned lanes, Bits discs, Bits word) {
    verdicts_.add(lanes, discs >= (word & sides::needed) ? sides::turned(word) : word);
  }

  [[gnu::always_inline]] static Bits own_after(const Row<Bits>& rows, Bits index) {
    const Bits flipped = Moves::flips(rows.mover, rows.other, index);
    return flipped != 0 ? rows.mover | flipped | (Bits{} + 1) << index : flipped;
  }

  /// Of the side that has `own`, and has just moved.
  [[gnu::always_inline]] static Bits final_discs(Bits own, Bits last) {
    const Bits exposed = Moves::last_flips(own, last);
    const Bits lost = own & exposed;
    const Bits discs = Kernel::counts(own ^ (lost != 0 ? lost : exposed));
    // A square that neither side can take goes to the winner.
    return lost != 0 ? discs : (exposed | (discs & 32)) != 0 ? discs + 1 : discs;
  }

  Queue<Kernel>& verdicts_;
  /// Each has its `sides` last, after the two players' discs or the members of a `Try`.
  TripleQueue<Kernel> passed_;
  TripleQueue<Kernel> seconds_;
  std::array<Try, most_searches / width> firsts_{};
  std::array<Try, most_searches / width> spares_{};
};

}  // namespace flipbook::endgame::wide
