#include "core/analysis/repair/slip_or_misreading.h"

#include <algorithm>

namespace flipbook::repair {
namespace {

/// The weights below give the logarithm of the odds of a slip. They are rounded from a logistic fit to the misread
/// squares of 600 simulated sheets, against made-up slips on the same sheets.
constexpr double least_for_doubt = 2.6;
constexpr double least_for_slip = 4.2;

double in_nats(Cost cost, double most) { return std::min(cost / cost_scale, most); }

/// How well this writer's other numbers keep the digit `meant` apart from `seen`: by the two that do so worst.
double distinction(const std::array<Looks, 64>& squares, const GameNumbers& game, std::size_t except, int meant,
                   int seen) {
  constexpr double most = 12;
  std::vector<double> margins;
  for (std::size_t square = 0; square < 64; ++square) {
    const int number = game[square];
    const auto compare = [&](int other) {
      margins.push_back(in_nats(squares[square][other] - squares[square][number], most));
    };
    if (square == except || number == 0) continue;
    if (number % 10 == meant && number - meant + seen > 0) compare(number - meant + seen);
    if (number / 10 == meant) compare(10 * seen + number % 10);
  }
  std::ranges::sort(margins);
  return margins.empty() ? most : (margins[0] + margins[std::min<std::size_t>(margins.size() - 1, 1)]) / 2;
}

/// By how much the sheet's squares look like their numbers, on average.
double clarity(const std::array<Looks, 64>& squares, const GameNumbers& game) {
  constexpr double most = 8;
  double sum = 0;
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1) {
    const auto square = static_cast<std::size_t>(std::countr_zero(rest));
    Looks costs = squares[square];
    std::ranges::nth_element(costs, costs.begin() + 1);
    sum += squares[square][game[square]] == 0 ? in_nats(costs[1], most) : 0;
  }
  return sum / Position::start().empties();
}

/// For a number that is plainly another than the game's. The weights forgive a lost digit, since circles and lines hide
/// many; but a reader that is right about every other square has no such excuse.
Objection least_objection(const std::array<Looks, 64>& squares, const GameNumbers& game, Cost against) {
  constexpr Cost hardly_ever_misread = 200;
  constexpr Cost seldom_misread = 70;
  constexpr Cost seldom_misread_in_print = 50;
  constexpr double clarity_of_print = 7.6;
  if (against >= hardly_ever_misread) return Objection::slip;
  int unlike_squares = 0;
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1)
    unlike_squares += squares[std::countr_zero(rest)][game[std::countr_zero(rest)]] > 0 ? 1 : 0;
  if (unlike_squares > 1) return Objection::overruled;
  if (against >= seldom_misread_in_print && clarity(squares, game) >= clarity_of_print) return Objection::slip;
  return against >= seldom_misread ? Objection::doubtful : Objection::overruled;
}

}  // namespace

int likest_number(const Looks& looks) { return static_cast<int>(std::ranges::min_element(looks) - looks.begin()); }

Objection weigh_objection(const std::array<Looks, 64>& squares, const GameNumbers& game, std::size_t square) {
  const int meant = game[square];
  const int seen = likest_number(squares[square]);
  Cost against = squares[square][meant];
  if (against == 0) return Objection::overruled;
  if (seen == 0 && against >= impossible_look) return Objection::slip;
  // Two squares are seldom misread as each other.
  const auto other = static_cast<std::size_t>(std::ranges::find(game, seen) - game.begin());
  if (seen > 0 && other < 64 && likest_number(squares[other]) == meant) against += squares[other][seen];
  const bool are_numbers = seen > 0 && meant > 0;
  const bool differ_in_both = are_numbers && seen % 10 != meant % 10 && seen / 10 != meant / 10;
  const double apart = !are_numbers || differ_in_both ? 12
                       : seen % 10 != meant % 10      ? distinction(squares, game, square, meant % 10, seen % 10)
                                                      : distinction(squares, game, square, meant / 10, seen / 10);
  const int step = std::abs(seen - meant);
  // Writers mostly slip by one or two. A digit is mostly lost in a circle or a line, and not left out.
  const double likeness = seen == 0 ? -4.9 : (step == 1 ? 2.1 : step == 2 ? 1.5 : 0) - (differ_in_both ? 3.5 : 0);
  const bool loses_digit = are_numbers && meant >= 10 && seen == meant / 10;
  const double log_odds = 0.85 * in_nats(against, 15) + 0.33 * apart - 0.29 * clarity(squares, game) + likeness -
                          (loses_digit ? 3 : 0) - 6.4;
  const Objection weighed = log_odds >= least_for_slip    ? Objection::slip
                            : log_odds >= least_for_doubt ? Objection::doubtful
                                                          : Objection::overruled;
  return are_numbers ? std::max(weighed, least_objection(squares, game, squares[square][meant])) : weighed;
}

}  // namespace flipbook::repair
