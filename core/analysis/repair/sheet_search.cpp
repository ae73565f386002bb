#include <algorithm>

#include "core/analysis/repair/search.h"

namespace flipbook::repair {
namespace {

/// Follows a sheet's numbers upwards, trying at each every slip that could have hidden the true move.
///
/// A cell is *surplus* if its number can never come up: it is past, far too high, or on another cell too. Each needs a
/// slip of its own, so a line with more of them than slips left is dropped at once.
class SheetSearch {
 public:
  SheetSearch(Search& search, const SheetNumbers& sheet)
      : search_(search), written_(sheet.cells), is_pictured_(sheet.is_pictured) {}

  void run(const Node& start) {
    int surplus = 0;
    for (Bitboard cells = start.position.empty_squares(); cells != 0; cells &= cells - 1) {
      const Square cell = first_square(cells);
      int& number = written_[cell.index()];
      if (number < 0) number = SheetNumbers::unreadable;
      write(cell, number);
      surplus += is_surplus(start, cell, 1);
    }
    read(start, 1, surplus);
  }

 private:
  using enum Edit::Kind;
  /// Above any number that the last move can have, even after some are skipped.
  static constexpr int highest = 72;

  /// For a number on a cell that a picture shows blank, so that its own readings come first.
  static constexpr Cost against_picture = 30;

  /// All numbers that are too high share a slot.
  static int slot(int number) { return std::min(number, highest + 1) - SheetNumbers::unreadable; }
  Bitboard reading(const Node& node, int number) const { return cells_[slot(number)] & node.position.empty_squares(); }
  void write(Square cell, int number) {
    cells_[slot(written_[cell.index()])] &= ~bit(cell);
    cells_[slot(number)] |= bit(cell);
    written_[cell.index()] = number;
  }
  void exchange_cells(Square one, Square other) {
    const int number = written_[one.index()];
    write(one, written_[other.index()]);
    write(other, number);
  }
  bool is_surplus(const Node& node, Square cell, int due) const {
    const int number = written_[cell.index()];
    return number > 0 && (number < due || number > highest || reading(node, number) != bit(cell));
  }

  /// `due` is the number that the writer would give the next move.
  void read(const Node& node, int due, int surplus) {
    if (surplus > node.slips_left || !search_.step()) return;
    const Bitboard unread = node.position.empty_squares() & ~reading(node, SheetNumbers::blank);
    const Bitboard given = reading(node, due);
    for (Bitboard moves = given & node.legal; moves != 0; moves &= moves - 1) {
      follow(node, first_square(moves), due, due + 1, surplus);
    }
    if (given == 0 || node.legal == 0) stop(node, unread);
    if (unread == 0 && !search_.may_complete(node)) return;
    fill(node, due, surplus + (given != 0));
    if (node.slips_left == 0 || unread == 0) return;
    for (Bitboard moves = node.legal & ~given; moves != 0; moves &= moves - 1) {
      assume_slip(node, first_square(moves), due, surplus);
    }
  }

  /// Ends the game here, if the slips left can account for the cells not yet read.
  void stop(Node node, Bitboard unread) {
    for (; unread != 0; unread &= unread - 1) {
      const Square cell = first_square(unread);
      const bool is_doubt = is_pictured_ && written_[cell.index()] == SheetNumbers::unreadable;
      if (node.slips_left == 0 && !is_doubt) return;
      node = search_.edited(node, {is_doubt ? erase_doubt : erase_number, cell, written_[cell.index()]});
    }
    search_.finish(node);
  }

  void fill(const Node& node, int due, int surplus) {
    if (surplus > node.slips_left) return;
    // On a sheet that stops early, the blank cells could use up the budget.
    for (const int number : {SheetNumbers::unreadable, SheetNumbers::blank}) {
      for (Bitboard moves = node.legal & reading(node, number); moves != 0; moves &= moves - 1) {
        const Edit edit{number == SheetNumbers::blank ? fill_blank : fill_unreadable, first_square(moves), due};
        Node before = node;
        before.cost += is_pictured_ && number == SheetNumbers::blank ? against_picture : 0;
        if (const auto next = search_.guess(before, edit)) read(*next, due + 1, surplus);
      }
    }
  }

  /// The slips by which `move` could be the next one although its cell does not say so.
  void assume_slip(const Node& node, Square move, int due, int surplus) {
    const int number = written_[move.index()];
    const Bitboard given = reading(node, due);
    const auto attempt = [&](const Edit& edit, int next_due) { follow(node, move, due, next_due, surplus, &edit); };
    if (number > 0) {
      attempt({replace_number, move, due, move, number}, due + 1);
      if (number == due - 1) attempt({repeat_number, move, number}, due);
      if (number == due + 1 && given == 0) attempt({skip_number, move, due, move, number}, due + 2);
    } else if (given != 0) {
      attempt({insert_number, move, due}, due);
    }
    for (Bitboard cells = given; cells != 0 && surplus < node.slips_left; cells &= cells - 1) {
      const Square other = first_square(cells);
      exchange_cells(move, other);
      attempt({number > 0 ? exchange_numbers : shift_number, move, due, other, number}, due + 1);
      exchange_cells(move, other);
    }
  }

  /// Plays `move`, after the edit if there is one, and reads on from `next_due`.
  void follow(const Node& node, Square move, int due, int next_due, int surplus, const Edit* edit = nullptr) {
    surplus -= is_surplus(node, move, due);
    for (int past = due; past < next_due; ++past) surplus += (reading(node, past) & ~bit(move)) != 0;
    if (edit == nullptr) return read(search_.play(node, move), next_due, surplus);
    if (surplus < node.slips_left) read(search_.play(search_.edited(node, *edit), move), next_due, surplus);
  }

  Search& search_;
  std::array<int, 64> written_;
  bool is_pictured_;
  /// The cells that bear each number, by `slot`.
  std::array<Bitboard, highest + 3> cells_{};
};

}  // namespace

void explore(Search& search, const Node& start, const SheetNumbers& sheet) { SheetSearch(search, sheet).run(start); }

}  // namespace flipbook::repair
