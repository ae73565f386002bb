#include <algorithm>
#include <utility>

#include "core/analysis/repair/search.h"

namespace flipbook::repair {
namespace {

/// Reads a move list from the front, trying at each entry every slip that could have put it there.
///
/// An entry is *surplus* if it can never be played: it is off the board, its square is taken, or another entry claims
/// the square. Each needs a slip of its own, so a line with more of them than slips left is dropped at once.
class ListSearch {
 public:
  ListSearch(Search& search, std::vector<Square> list) : search_(search), list_(std::move(list)) {}

  void run(const Node& start) {
    if (std::search_n(list_.begin(), list_.end(), longest_guess + 1, Square::unknown()) != list_.end()) return;
    int surplus = 0;
    for (const Square entry : list_) {
      if (entry.within(8)) ++claims_[entry.index()];
      surplus += is_surplus(start, entry);
    }
    read(start, 0, surplus);
  }

 private:
  using enum Edit::Kind;

  bool is_surplus(const Node& node, Square entry) const {
    if (!entry.within(8)) return entry != Square::unknown();
    return claims_[entry.index()] > 1 || (node.position.empty_squares() & bit(entry)) == 0;
  }
  int claimed(Square square) const { return claims_[square.index()] > 0 ? 1 : 0; }
  int size() const { return static_cast<int>(list_.size()); }

  void read(const Node& node, int at, int surplus) {
    if (surplus > node.slips_left || !search_.step()) return;
    if (at == size()) return complete(node, at + 1);

    const Square entry = list_[at];
    const int surplus_after = surplus - is_surplus(node, entry);
    if (entry.within(8)) --claims_[entry.index()];
    consume(node, at, surplus_after);
    if (entry.within(8)) ++claims_[entry.index()];

    if (node.slips_left == 0) return;
    for (Bitboard moves = node.legal; moves != 0; moves &= moves - 1) {
      const Square move = first_square(moves);
      if (move == entry) continue;
      play_edit(node, {insert_move, move, at + 1}, at, surplus);
      if (claimed(move)) exchange(node, at, move, surplus);
    }
  }

  /// The readings that use up the entry, whose claim on its square has been withdrawn.
  void consume(const Node& node, int at, int surplus) {
    const Square entry = list_[at];
    if (entry.within(8) && (node.legal & bit(entry)) != 0) {
      read(search_.play(node, entry), at + 1, surplus + claimed(entry));
    }
    const bool unknown = entry == Square::unknown();
    if (!unknown && surplus >= node.slips_left) return;
    for (Bitboard moves = node.legal; moves != 0; moves &= moves - 1) {
      const Square move = first_square(moves);
      if (!unknown) {
        if (move != entry) play_edit(node, {replace_move, move, at + 1, entry}, at + 1, surplus);
      } else if (surplus + claimed(move) <= node.slips_left) {
        if (const auto next = search_.guess(node, {fill_move, move, at + 1}))
          read(*next, at + 1, surplus + claimed(move));
      }
    }
    if (surplus < node.slips_left) read(search_.edited(node, removal(at)), at + 1, surplus);
  }

  Edit removal(int at) const {
    const Square entry = list_[at];
    for (int earlier = at - 1; earlier >= 0 && !entry.is_mark(); --earlier) {
      if (list_[earlier] == entry) return {drop_repeat, entry, at + 1, entry, earlier + 1};
    }
    return {drop_move, entry, at + 1};
  }

  /// Plays a move that no entry supplies, and reads on from entry `next`.
  void play_edit(const Node& node, const Edit& edit, int next, int surplus) {
    surplus += claimed(edit.square);
    if (surplus < node.slips_left) read(search_.play(search_.edited(node, edit), edit.square), next, surplus);
  }

  void exchange(const Node& node, int at, Square move, int surplus) {
    if (surplus >= node.slips_left) return;
    const auto later = std::find(list_.begin() + at, list_.end(), move);
    const Edit edit{exchange_moves, move, at + 1, list_[at], static_cast<int>(later - list_.begin()) + 1};
    std::swap(list_[at], *later);
    --claims_[move.index()];
    read(search_.play(search_.edited(node, edit), move), at + 1, surplus);
    ++claims_[move.index()];
    std::swap(list_[at], *later);
  }

  void complete(const Node& node, int number) {
    search_.finish(node);
    if (!search_.may_complete(node)) return;
    for (Bitboard moves = node.legal; moves != 0 && search_.step(); moves &= moves - 1) {
      if (const auto next = search_.guess(node, {append_move, first_square(moves), number}))
        complete(*next, number + 1);
    }
  }

  Search& search_;
  std::vector<Square> list_;
  /// How many of the entries still to be read name each square.
  std::array<int, 64> claims_{};
};

}  // namespace

void explore(Search& search, const Node& start, const std::vector<Square>& list) {
  ListSearch(search, list).run(start);
}

}  // namespace flipbook::repair
