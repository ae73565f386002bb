#pragma once

#include "core/analysis/solver/children.h"
#include "core/analysis/solver/last_squares.h"
#include "core/analysis/solver/workspace.h"

namespace flipbook::endgame {

/// The search below `evaluated_from` empty squares, which orders moves by the replies that they leave.
template <class Kernel>
class ShallowSearch {
 public:
  explicit ShallowSearch(Workspace& workspace) : workspace_(workspace) {}

  /// There is a copy for each number of empty squares, and for the side that is expected to win and the other, since
  /// each has its own habits for the processor to predict. Only the winner looks for stable discs. The position comes
  /// as two words, which compilers then keep in registers.
  template <int empties, bool should_win>
  [[gnu::noinline]] int bound(Bitboard mover, Bitboard other, Bitboard moves, Bitboard odd, int threshold) {
    const Position position{mover, other};
    if constexpr (empties <= last_squares) {
      std::uint64_t nodes = 0;
      const int value =
          LastSquares<Kernel>::template bound<empties, should_win>(position, moves, odd, threshold, nodes);
      workspace_.nodes += nodes;
      return value;
    } else {
      if (moves == 0) [[unlikely]] {
        const Bitboard replies = Kernel::legal_moves(passed(position));
        if (replies == 0) return final_value(position);
        ++workspace_.nodes;
        return -bound<empties, !should_win>(other, mover, replies, odd, -threshold);
      }
      // The children are made while the entry is on its way from memory.
      const Cache::Slot slot = workspace_.recent.prefetched(position);
      Children<Kernel, should_win> children(position, moves, odd, threshold);
      if (slot.settles(threshold)) return slot.bound();
      workspace_.nodes += children.size();
      if constexpr (should_win) {
        if (const int least = children.secured_value(); least > threshold) return least;
        if (empties >= cached_children_from) {
          if (const int least = cached_floor(children, threshold); least > threshold) return least;
        }
      }
      int best = -max_value - 1;
      for (int tried = 0; tried < children.size() && best < threshold; ++tried) {
        const int child = children.next();
        const Position next = children.position(child);
        const int value = -bound<empties - 1, !should_win>(next.mover, next.other, children.replies(child),
                                                           odd ^ quadrant_of(children.index(child)), -threshold);
        best = value > best ? value : best;
      }
      slot.set(best, threshold);
      return best;
    }
  }

  /// A lower bound above the threshold, if the cache has one for some child.
  [[gnu::always_inline]] int cached_floor(const Children<Kernel, true>& children, int threshold) const {
    for (int child = 0; child < children.size(); ++child) {
      const Cache::Slot slot = workspace_.recent.prefetched(children.position(child));
      if (slot.settles(-threshold) && !slot.is_lower()) return -slot.bound();
    }
    return -max_value;
  }

 private:
  Workspace& workspace_;
};

}  // namespace flipbook::endgame
