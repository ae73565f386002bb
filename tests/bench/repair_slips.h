#pragma once

// The slips that the repair benchmark injects. Nothing here knows how the search ranks them.

#include <algorithm>
#include <array>
#include <random>
#include <string_view>
#include <utility>

#include "core/analysis/repair/repair.h"
#include "core/rules/symmetry.h"

namespace flipbook::slips {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  template <class Items>
  auto one_of(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 random_;
};

using List = std::vector<Square>;

inline List& list_of(Transcript& transcript) { return std::get<List>(transcript.moves); }
inline std::array<int, 64>& cells_of(Transcript& transcript) { return std::get<SheetNumbers>(transcript.moves).cells; }

inline SheetNumbers sheet_of(const List& moves) {
  SheetNumbers sheet;
  int number = 0;
  for (const Square move : moves) sheet.cells[move.index()] = ++number;
  return sheet;
}

inline Square& any_move(Transcript& transcript, Dice& dice) {
  return list_of(transcript)[dice.below(list_of(transcript).size())];
}

inline Square any_numbered(Transcript& transcript, Dice& dice) {
  for (;;) {
    if (const int cell = dice.below(64); cells_of(transcript)[cell] > 0) return Square::from_index(cell);
  }
}

inline int& any_number(Transcript& transcript, Dice& dice) {
  return cells_of(transcript)[any_numbered(transcript, dice).index()];
}

inline Square any_neighbour(Square square, Dice& dice) {
  while (square.within(8)) {
    const int across = dice.below(3) - 1;
    const Square other = Square::at(square.column() + across, square.row() + dice.below(3) - 1);
    if (other != square && other.within(8)) return other;
  }
  return square;
}

template <int nearest, int farthest>
void exchange(Transcript& transcript, Dice& dice) {
  const int apart = nearest + dice.below(farthest - nearest + 1);
  if (auto* list = std::get_if<List>(&transcript.moves)) {
    const int first = dice.below(list->size());
    if (first + apart < std::ssize(*list)) std::swap((*list)[first], (*list)[first + apart]);
    return;
  }
  int& number = any_number(transcript, dice);
  const auto other = std::ranges::find(cells_of(transcript), number + apart);
  if (other != cells_of(transcript).end()) std::swap(number, *other);
}

inline void leave_out(Transcript& transcript, Dice& dice) {
  list_of(transcript).erase(list_of(transcript).begin() + dice.below(list_of(transcript).size()));
}

inline void write_twice(Transcript& transcript, Dice& dice) {
  const auto at = list_of(transcript).begin() + dice.below(list_of(transcript).size());
  list_of(transcript).insert(at, Square(*at));
}

/// On a sheet, the move whose cell is taken is written in the cell left free.
template <bool transposed>
void misplace(Transcript& transcript, Dice& dice) {
  const auto wrong = [&dice](Square square) {
    return transposed ? turned(square, Symmetry::main_diagonal) : any_neighbour(square, dice);
  };
  if (std::holds_alternative<List>(transcript.moves)) {
    Square& move = any_move(transcript, dice);
    move = wrong(move);
    return;
  }
  const Square cell = any_numbered(transcript, dice);
  const Square other = wrong(cell);
  if ((Position::start().empty_squares() & bit(other)) == 0) return;
  std::swap(cells_of(transcript)[cell.index()], cells_of(transcript)[other.index()]);
}

template <int most>
void mark_unknown(Transcript& transcript, Dice& dice) {
  for (int count = 1 + dice.below(most); count > 0; --count) {
    if (std::holds_alternative<List>(transcript.moves)) {
      any_move(transcript, dice) = Square::unknown();
    } else {
      const int mark = dice.below(2) == 0 ? SheetNumbers::blank : SheetNumbers::unreadable;
      any_number(transcript, dice) = mark;
    }
  }
}

inline void drop_last(Transcript& transcript, Dice& dice) {
  for (int count = 1 + dice.below(5); count > 0; --count) {
    if (auto* list = std::get_if<List>(&transcript.moves)) {
      list->pop_back();
    } else {
      *std::ranges::max_element(cells_of(transcript)) = SheetNumbers::blank;
    }
  }
}

template <int change>
void renumber(Transcript& transcript, Dice& dice) {
  const int first = std::max(any_number(transcript, dice), 1 - change);
  for (int& number : cells_of(transcript)) number += number >= first ? change : 0;
}

inline void leave_out_number(Transcript& transcript, Dice& dice) {
  const int missing = std::exchange(any_number(transcript, dice), SheetNumbers::blank);
  for (int& number : cells_of(transcript)) number -= number > missing;
}

inline void misread_digit(Transcript& transcript, Dice& dice) {
  int& number = any_number(transcript, dice);
  const int digit = dice.below(10);
  number = number >= 10 && dice.below(2) == 0 ? digit * 10 + number % 10 : number / 10 * 10 + digit;
}

inline void turn(Transcript& transcript, Dice& dice) {
  const Symmetry symmetry = dice.one_of(all_symmetries);
  if (auto* list = std::get_if<List>(&transcript.moves)) {
    for (Square& move : *list) move = turned(move, symmetry);
    return;
  }
  const std::array<int, 64> cells = cells_of(transcript);
  for (int cell = 0; cell < 64; ++cell) {
    cells_of(transcript)[turned(Square::from_index(cell), symmetry).index()] = cells[cell];
  }
}

inline void reverse_result(Transcript& transcript, Dice& /*dice*/) {
  std::swap(transcript.result.pair.black, transcript.result.pair.white);
}

inline void miscount(Transcript& transcript, Dice& dice) {
  const int black =
      std::clamp(transcript.result.pair.black + dice.one_of(std::array{-3, -2, -1, -1, 1, 1, 2, 3}), 0, 64);
  transcript.result.pair = {black, 64 - black};
}

enum class Form : std::uint8_t { list, sheet, either };

struct Kind {
  std::string_view name;
  Form form;
  void (*inject)(Transcript&, Dice&);
};

constexpr std::array<Kind, 17> kinds{{
    {"Two moves exchanged, one apart", Form::either, exchange<1, 1>},
    {"Two moves exchanged, two apart", Form::either, exchange<2, 2>},
    {"Two moves exchanged, 3 to 10 apart", Form::either, exchange<3, 10>},
    {"A move left out of a list", Form::list, leave_out},
    {"A move left out of a sheet", Form::sheet, leave_out_number},
    {"A move written twice", Form::list, write_twice},
    {"A neighbouring square", Form::either, misplace<false>},
    {"Row and column of a move exchanged", Form::either, misplace<true>},
    {"A number skipped", Form::sheet, renumber<1>},
    {"A number repeated", Form::sheet, renumber<-1>},
    {"A digit misread", Form::sheet, misread_digit},
    {"One move unknown", Form::either, mark_unknown<1>},
    {"Up to four moves unknown", Form::either, mark_unknown<4>},
    {"The last one to five left blank", Form::either, drop_last},
    {"Turned or mirrored", Form::either, turn},
    {"Result reversed", Form::either, reverse_result},
    {"Result miscounted", Form::either, miscount},
}};
/// The kinds before those of the result.
constexpr std::size_t move_kinds = kinds.size() - 2;

template <int last>
bool shuffle_ending(List& moves, Score& /*result*/, const List& /*other*/, Dice& dice) {
  if (std::ssize(moves) < last + 10) return false;
  const std::size_t first = moves.size() - last;
  for (std::size_t at = moves.size() - 1; at > first; --at)
    std::swap(moves[at], moves[first + dice.below(at - first + 1)]);
  return true;
}

inline bool splice(List& moves, Score& /*result*/, const List& other, Dice& dice) {
  const int at = 20 + dice.below(31);
  if (std::ssize(moves) <= at || std::ssize(other) <= at) return false;
  moves.resize(at);
  moves.insert(moves.end(), other.begin() + at, other.end());
  return true;
}

inline bool put_winner_first(List& /*moves*/, Score& result, const List& /*other*/, Dice& /*dice*/) {
  if (result.white > result.black) std::swap(result.black, result.white);
  return true;
}

/// Either player loses on time. The game is scored 64-0, or by the board with at least 33-31 for the winner.
inline bool lose_on_time(List& /*moves*/, Score& result, const List& /*other*/, Dice& dice) {
  const bool black_wins = dice.below(2) == 0;
  const int winner = dice.below(2) == 0 ? 64 : std::max(33, black_wins ? result.black : result.white);
  result = black_wins ? Score{winner, 64 - winner} : Score{64 - winner, winner};
  return true;
}

/// What befalls a transcript that is no slip of the pen.
struct Mishap {
  std::string_view name;
  Form form;
  /// False if the game does not lend itself to it.
  bool (*befall)(List& moves, Score& result, const List& other, Dice&);
  ResultReading reading = ResultReading::none;
};

constexpr std::array<Mishap, 5> mishaps{{
    {"The last 20 moves shuffled", Form::either, shuffle_ending<20>},
    {"The last 10 moves shuffled", Form::either, shuffle_ending<10>},
    {"Two games spliced, after move 20 to 50", Form::list, splice},
    {"Typed winner first, White won", Form::either, put_winner_first, ResultReading::players_swapped},
    {"An unmarked loss on time", Form::either, lose_on_time, ResultReading::loss_on_time},
}};

}  // namespace flipbook::slips
