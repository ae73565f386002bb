#pragma once

#include "core/analysis/solver/table.h"
#include "core/analysis/solver/wide_choice.h"
#include "core/analysis/solver/wide_last_two.h"

namespace flipbook::endgame::wide {

/// Many searches near the end of the game at once. One search alone mostly waits for its own results, and for the
/// processor to undo wrong turns. Here each waits in a queue with those that need the same kind of step. They take it
/// together, one in each lane, and no branch depends on a position.
///
/// Each is still an ordinary depth-first search, which only says whether the value is above its threshold.
template <class Kernel>
class WideSearch {
 public:
  WideSearch(Cache& cache, std::uint64_t& nodes) : cache_(cache), nodes_(nodes) {}

  /// `search` is a number below `most_searches` that is not in use. The position has some `moves`, and from
  /// `least_leaf_empties` to `most_leaf_empties` empty squares.
  void start(int search, Position position, Bitboard moves, int threshold, bool should_win) {
    const int empties = first_empties_[search] = count(empty_in(position));
    const Bitboard own = sides::side(search, empties, threshold, sides::asked | (should_win ? sides::should_win : 0));
    const Bitboard opposing = sides::side(search, empties, -threshold, should_win ? 0 : sides::should_win);
    const Bitboard word = own | opposing << sides::half;
    row(search, empties) = {position.mover, position.other, moves, word};
    verdicts_.add(sides::with_branch(word));
    ++searches_;
  }

  /// Makes a search end soon, with a result that means nothing.
  void cut_short(int search) {
    for (int empties = least_leaf_empties; empties <= first_empties_[search]; ++empties)
      row(search, empties).sides &= ~(sides::branches * sides::in_both_halves);
    first_empties_[search] = 0;
  }

  /// Goes on until some searches end. Calls `hear` with the number of each, and whether its value is above the
  /// threshold. That may start others.
  template <class Hear>
  void advance(Hear hear) {
    while (searches_ > 0 && ended_.size() == 0) go_round();
    for (int place = 0; place < ended_.size(); ++place) {
      --searches_;
      hear(static_cast<int>(sides::search_of(ended_[place])), (ended_[place] & sides::asked) == 0);
    }
    ended_.clear();
  }

 private:
  using Bits = typename Kernel::Bits;
  using Rows = Row<Bits>;
  using Moves = MoveGenerator<Kernel>;
  static constexpr int width = Kernel::width;

  /// A row that the cache may decide.
  struct Asking {
    Bitboard sides;
    Cache::Slot slot;
  };

  Row<Bitboard>& row(int search, int empties) { return rows_[empties * row_stride + search]; }

  void go_round() {
    step<Care::stability, true>(far_);
    step<Care::replies, true>(near_);
    step<Care::squares, false>(hopeless_);
    step<Care::looks, true>(hopeful_);
    ask_cache();
    finish_threes();
    last_two_.decide_passed(due_of(last_two_.passed()));
    last_two_.decide_seconds(due_of(last_two_.seconds()));
    go_back();
  }

  /// How many are to take their step. Those that would not fill a vector wait, unless the searches are so few that all
  /// seven kinds might.
  int due_of(int waiting) const {
    return waiting >= width || waiting * 7 < searches_ ? waiting / width * width : waiting;
  }

  static unsigned from_empties(int least, Bits rows) {
    return Kernel::reaching(rows, Bits{} + static_cast<Bitboard>(least) * row_stride);
  }

  /// `hoping` are the lanes whose side should win. A lane that is not `moving` has to pass.
  template <bool has_hopeless, bool has_hopeful>
  [[gnu::always_inline]] void enqueue(unsigned lanes, Bits rows, unsigned hoping, unsigned moving) {
    const unsigned threes = lanes & moving & ~from_empties(least_leaf_empties + 1, rows);
    threes_.add(threes, rows);
    lanes ^= threes;
    if constexpr (has_hopeless) hopeless_.add(lanes & ~hoping, rows);
    if constexpr (has_hopeful) {
      const unsigned careful = lanes & hoping & moving & from_empties(replies_from, rows);
      const unsigned far = careful & from_empties(stability_from, rows);
      hopeful_.add((lanes & hoping) ^ careful, rows);
      near_.add(careful ^ far, rows);
      far_.add(far, rows);
    }
  }

  /// Makes the next move or pass of the rows that are due, and says how many they are. The new rows are left in
  /// `next_`, with that move in place of their own. Short loops let the processor overlap several vectors.
  template <Care care>
  [[gnu::always_inline]] int play(Queue<Kernel>& queue) {
    const int size = due_of(queue.size());
    if (size % width != 0) queue.pad();
    for (int at = 0; at * width < size; ++at) {
      next_[at] = Kernel::template gather<Rows>(rows_.data(), &queue[at * width]);
      choices_[at].template make<care>(next_[at]);
    }
    for (int at = 0; at * width < size; ++at) {
      const Rows rows = next_[at];
      const Choice<Kernel>& choice = choices_[at];
      const Bits move = (Bits{} + 1) << choice.index & rows.moves;
      const Bits flipped = care >= Care::replies ? choice.flipped
                           : move != 0           ? Moves::flips(rows.mover, rows.other, choice.index)
                                                 : move;
      const auto untried = Kernel::words_of(rows.moves ^ move);
      for (int lane = 0; lane < width; ++lane) rows_[queue[at * width + lane]].moves = untried[lane];
      const Bits word = sides::turned(rows.moves != move ? sides::with_branch(rows.sides) : rows.sides);
      next_[at] = {rows.other ^ flipped, rows.mover | flipped | move, move,
                   move != 0 ? word - (sides::in_both_halves << sides::empties_shift) : word};
    }
    queue.remove(size);
    nodes_ += size;
    return size;
  }

  /// Only a side that should win looks for stable discs.
  template <Care care, bool should_win>
  [[gnu::noinline]] void step(Queue<Kernel>& queue) {
    const int size = play<care>(queue);
    if constexpr (should_win && care < Care::stability) {
      for (int at = 0; at * width < size; ++at)
        choices_[at].stable = Kernel::counts(stable_among(next_[at].other, next_[at].empty()));
    }
    for (int at = 0; at * width < size; ++at) {
      Rows next = next_[at];
      const unsigned passed = ~Kernel::meeting(next.moves, next.moves);
      next.moves = care >= Care::replies ? choices_[at].replies : Moves::legal_moves(next.mover, next.other);
      const Bits rows = sides::row_of(next.sides);
      Kernel::scatter(rows_.data(), Kernel::words_of(rows).data(), next);
      unsigned lanes = Kernel::lanes(size - at * width);
      if constexpr (should_win) {
        const unsigned lost = lanes & Kernel::reaching(choices_[at].stable, next.sides >> sides::half & sides::needed);
        verdicts_.add(lost, next.sides);
        lanes ^= lost;
      }
      const unsigned moving = Kernel::meeting(next.moves, next.moves);
      last_two_.count_out(next, lanes & passed & ~moving);
      lanes &= ~passed | moving;
      if constexpr (care == Care::stability || !should_win) {
        const unsigned cached = lanes & moving & from_empties(cached_from, rows);
        unasked_.add(cached, rows);
        lanes ^= cached;
      }
      enqueue<should_win, !should_win>(lanes, rows, should_win ? 0 : lanes, moving);
    }
  }

  [[gnu::noinline]] void finish_threes() {
    const int size = play<Care::squares>(threes_);
    last_two_.decide(next_.data(), size);
    nodes_ += size;
  }

  /// A row's entry has a round to come from memory.
  [[gnu::noinline]] void ask_cache() {
    for (int place = 0; place < asking_size_; ++place) {
      const auto& [word, slot] = asking_[place];
      const Bitboard is_known = slot.settles(sides::threshold_of(word));
      const Bitboard if_won = -(is_known & slot.is_lower());
      verdicts_.add(sides::with_branch(word, is_known ^ 1) ^ ((word ^ sides::turned(word)) & if_won));
    }
    asking_size_ = unasked_.size();
    for (int place = 0; place < unasked_.size(); ++place) {
      const Row<Bitboard>& row = rows_[unasked_[place]];
      asking_[place] = {row.sides, cache_.prefetched({row.mover, row.other})};
    }
    unasked_.clear();
  }

  /// Takes each search with a verdict back to the last position where the side that fell short has another move.
  [[gnu::noinline]] void go_back() {
    for (int first = 0; first < verdicts_.size(); first += width) {
      const Bits words = verdicts_.vector_from(first);
      const Bits branches = (words & sides::branches) >> sides::branch_shift;
      const Bits empties = Kernel::highest_index(branches & -branches);
      const Bits rows = empties * row_stride + sides::search_of(words);
      const unsigned lanes = Kernel::lanes(verdicts_.size() - first);
      const unsigned open = lanes & Kernel::meeting(branches, branches);
      const unsigned skipping = Kernel::reaching(empties, sides::empties_of(words) + 2);
      ended_.add(lanes ^ open, words);
      notable_.add((lanes ^ open) | (open & skipping & from_empties(cached_from + 1, rows)), words);
      enqueue<true, true>(open, rows, Kernel::meeting(words, Bits{} + sides::should_win), open);
    }
    verdicts_.clear();
    for (int place = 0; place < notable_.size(); ++place) remember(notable_[place]);
    notable_.clear();
  }

  /// Keeps the results of the positions that the verdict decides.
  void remember(Bitboard verdict) {
    const auto search = static_cast<int>(sides::search_of(verdict));
    const int end = lowest((verdict & sides::branches) >> sides::branch_shift | only(first_empties_[search]));
    const int after = static_cast<int>(sides::empties_of(verdict)) + 1;
    for (int empties = after > cached_from ? after : cached_from; empties < end; ++empties) {
      const Row<Bitboard>& decided = row(search, empties);
      const int threshold = sides::threshold_of(decided.sides);
      const bool has_won = ((verdict ^ decided.sides) & sides::asked) != 0;
      cache_.prefetched({decided.mover, decided.other}).set(threshold + (has_won ? 1 : -1), threshold);
    }
  }

  Cache& cache_;
  std::uint64_t& nodes_;
  int searches_ = 0;
  alignas(Bits) std::array<Row<Bitboard>, std::size_t{most_leaf_empties + 1} * row_stride> rows_{};
  std::array<int, most_searches> first_empties_{};

  // Rows that wait for a step, by their numbers: those of the side that should win, in three groups by their empty
  // squares, those of the other side, and those at the very end.
  Queue<Kernel> far_;
  Queue<Kernel> near_;
  Queue<Kernel> hopeful_;
  Queue<Kernel> hopeless_;
  Queue<Kernel> threes_;

  Queue<Kernel> unasked_;
  std::array<Asking, most_searches> asking_{};
  int asking_size_ = 0;

  Queue<Kernel> verdicts_;
  LastTwo<Kernel> last_two_{verdicts_};
  /// Verdicts that are worth keeping in the cache, and those that end their searches.
  Queue<Kernel> notable_;
  Queue<Kernel> ended_;

  std::array<Rows, most_searches / width> next_{};
  std::array<Choice<Kernel>, most_searches / width> choices_{};
};

}  // namespace flipbook::endgame::wide
