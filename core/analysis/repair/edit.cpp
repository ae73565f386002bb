#include "core/analysis/repair/edit.h"

#include <fmt/core.h>

#include <cstdlib>

#include "core/analysis/repair/repair.h"

namespace flipbook::repair {
namespace {

/// A common kind of slip, at one given move of the sixty. The other costs are judged against this one.
constexpr Cost common_slip = 66;

bool touching(Square one, Square other) {
  return !one.is_mark() && !other.is_mark() && std::abs(one.column() - other.column()) <= 1 &&
         std::abs(one.row() - other.row()) <= 1;
}

Cost exchange_cost(const Edit& edit) {
  const int apart = std::abs(edit.number - edit.other_number);
  if (apart <= 2) return common_slip + 5;
  if (edit.kind == Edit::Kind::exchange_numbers && confusable(edit.square, edit.other_square)) return common_slip + 22;
  return common_slip + (apart <= 4 ? 25 : apart <= 10 ? 40 : 60);
}

Cost wrong_square_cost(Square right, Square written) {
  if (written == turned(right, Symmetry::main_diagonal)) return common_slip + 5;
  if (touching(right, written)) return common_slip + 20;
  if (written.is_mark()) return common_slip + 20;
  return common_slip + (right.column() == written.column() || right.row() == written.row() ? 35 : 60);
}

Cost wrong_number_cost(int right, int written) {
  const bool one_digit = right % 10 == written % 10 || right / 10 == written / 10;
  const bool digits_exchanged = written == right % 10 * 10 + right / 10;
  return common_slip + (one_digit || digits_exchanged || std::abs(right - written) <= 2 ? 25 : 55);
}

std::string written_square(Square square) {
  return square == Square::outside() ? "a square off the board" : to_string(square);
}

}  // namespace

bool confusable(Square one, Square other) {
  return touching(one, other) || one == turned(other, Symmetry::main_diagonal);
}

Cost cost_of(const Edit& edit) {
  using enum Edit::Kind;
  switch (edit.kind) {
    case exchange_moves:
    case exchange_numbers: return exchange_cost(edit);
    case replace_move:
    case shift_number: return wrong_square_cost(edit.square, edit.other_square);
    case replace_number: return wrong_number_cost(edit.number, edit.other_number);
    case fill_move:
    case fill_unreadable: return 0;
    case append_move:
    case fill_blank: return 10;
    case erase_doubt: return 25;
    case insert_move:
    case insert_number:
    case skip_number:
    case repeat_number: return common_slip;
    case drop_repeat: return common_slip + (edit.number == edit.other_number + 1 ? 0 : 35);
    case drop_move:
    case erase_number: break;
  }
  return common_slip + 55;
}

std::string describe(const Edit& edit, Symmetry applied) {
  const std::string square = written_square(turned(edit.square, inverse(applied)));
  const std::string other = written_square(turned(edit.other_square, inverse(applied)));
  const auto say = [&](std::string_view pattern) {
    return fmt::format(fmt::runtime(pattern), square, edit.number, other, edit.other_number);
  };
  using enum Edit::Kind;
  switch (edit.kind) {
    case exchange_moves: return say("moves {1} and {3} are exchanged: {1} is {0}, {3} is {2}");
    case replace_move: return say("move {1} is {0}, not {2}");
    case fill_move: return say("the unknown move {1} is {0}");
    case insert_move: return say("a move is left out before move {1}: it is {0}");
    case drop_repeat: return say("{0} is written twice, as moves {3} and {1}: remove move {1}");
    case drop_move: return say("move {1} ({0}) was not played: remove it");
    case append_move: return say("move {1} is missing at the end: it is {0}");
    case exchange_numbers:
      return say("the numbers {1} and {3} are exchanged: {0} should read {1}, {2} should read {3}");
    case replace_number: return say("the {3} on {0} should read {1}");
    case fill_blank: return say("the blank {0} should read {1}");
    case fill_unreadable: return say("the unreadable {0} should read {1}");
    case shift_number: return say("the {1} on {2} belongs on {0}");
    case insert_number: return say("a move is left out: {0} should read {1}, and the numbers from {1} on go up by one");
    case skip_number: return say("the number {1} is skipped: from the {3} on {0} onwards, the numbers go down by one");
    case repeat_number: return say("the number {1} is repeated: from the {1} on {0} onwards, the numbers go up by one");
    case erase_doubt:
    case erase_number: break;
  }
  return say(edit.number == SheetNumbers::unreadable ? "the unreadable {0} should be blank"
                                                     : "the {1} on {0} was not played: the square should be blank");
}

std::string describe_turn(Symmetry applied, bool sheet) {
  // In the order of `Symmetry`.
  constexpr std::array<std::string_view, 8> remedies{"leave it as it is",
                                                     "exchange left and right",
                                                     "exchange top and bottom",
                                                     "give it a half turn",
                                                     "exchange rows and columns",
                                                     "give it a quarter turn clockwise",
                                                     "give it a quarter turn anticlockwise",
                                                     "mirror it in the diagonal a8-h1"};
  return fmt::format("the whole {} is turned or mirrored: {}", sheet ? "sheet" : "game",
                     remedies[static_cast<std::size_t>(applied)]);
}

}  // namespace flipbook::repair
