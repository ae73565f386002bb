#include "core/analysis/repair/sheet_reading.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/repair/search.h"
#include "core/analysis/repair/slip_or_misreading.h"

namespace flipbook::repair {
namespace {

/// That the writer put a number next to the right one, or none; and any other.
constexpr Cost near_slip = 80;
constexpr Cost far_slip = 100;
/// That a number stands on a square that was never played.
constexpr Cost stray_number = 150;
/// That the writer skipped a number or used one twice, and counted on from there.
constexpr Cost counting_slip = 80;
/// A square that looks this unlike a number does not have it.
constexpr Cost plainly_unlike = 70;
/// Another game within this cost is at least a twelfth as likely.
constexpr Cost rival_reading = 25;
/// For a game that the picture shows just as well. People blunder, so the move model alone needs longer odds.
constexpr Cost rival_play = 70;
/// With more slips than this, the game that was found says nothing about the sheet.
constexpr int most_read_slips = 6;
constexpr int highest_written = 62;

/// A game so far, with the number that it has on each square.
struct Line {
  Position position;
  Bitboard legal = 0;
  Square last = Square::unknown();
  int due = 1;
  int counting_slips = 0;
  /// Of the squares that are played, and once the line has ended, of them all.
  Cost written = 0;
  Cost skilled = 0;
  Cost aimless = aimless_play;
  /// With the least that the other squares can cost.
  Cost bound = 0;
  GameNumbers numbers{};
};

class LineSearch {
 public:
  explicit LineSearch(const std::array<Looks, 64>& squares) : squares_(squares) {
    for (std::size_t square = 0; square < 64; ++square) {
      seen_[square] = likest_number(squares[square]);
      Cost least = cost_of(square, 0);
      for (int due = highest_written + 1; due >= 0; --due)
        least_from_[due][square] = least = std::min(least, cost_of(square, due));
    }
  }

  /// Whole games, the likeliest first. Only the `width` best lines go on after each move.
  std::vector<Line> games(Position start, std::size_t width) const {
    constexpr Cost window = 3 * far_slip;
    std::vector<Line> ended;
    std::vector<Line> lines{{start, start.legal_moves()}};
    for (std::vector<Line> next; !lines.empty(); lines.swap(next), next.clear()) {
      for (const Line& line : lines) {
        ended.push_back(stopped(line));
        if (line.legal != 0) go_on(line, next);
      }
      keep_best(next, width, window);
      keep_best(ended, width, rival_play);
    }
    std::erase_if(ended, [best = ended[0]](const Line& game) {
      return game.bound > best.bound + rival_reading && game.written > best.written + rival_reading / 5;
    });
    return ended;
  }

 private:
  Cost cost_of(std::size_t square, int number) const {
    const bool is_near = seen_[square] == 0 || std::abs(seen_[square] - number) <= 2;
    return std::min(squares_[square][number], is_near ? near_slip : far_slip);
  }

  Cost least_for(Bitboard squares, int due) const {
    Cost sum = 0;
    for (; squares != 0; squares &= squares - 1) sum += least_from_[due][std::countr_zero(squares)];
    return sum;
  }

  static void keep_best(std::vector<Line>& lines, std::size_t width, Cost window) {
    std::vector<std::pair<Cost, std::size_t>> order;
    order.reserve(lines.size());
    for (const Line& line : lines) order.emplace_back(line.bound, order.size());
    const auto end = order.begin() + static_cast<std::ptrdiff_t>(std::min(width, order.size()));
    std::ranges::partial_sort(order, end);
    std::vector<Line> best;
    for (auto one = order.begin(); one != end && one->first <= order[0].first + window; ++one)
      best.push_back(lines[one->second]);
    lines = std::move(best);
  }

  Line stopped(Line line) const {
    for (Bitboard rest = line.position.empty_squares(); rest != 0; rest &= rest - 1)
      line.written += std::min(squares_[std::countr_zero(rest)][0], stray_number);
    line.bound = line.written + std::min(line.skilled, line.aimless) + (line.legal != 0 ? unfinished_game : 0);
    return line;
  }

  void go_on(const Line& line, std::vector<Line>& next) const {
    const MoveCosts skilled = move_costs(line.position, line.last);
    const Cost aimless = even_choice(std::popcount(line.legal));
    for (int number = std::max(line.due - 1, 1); number <= std::min(line.due + 1, highest_written); ++number) {
      std::optional<Cost> others;
      for (Bitboard moves = line.legal; moves != 0; moves &= moves - 1) {
        const Square move = first_square(moves);
        const auto square = static_cast<std::size_t>(move.index());
        const bool is_miscounted = number != line.due;
        if (is_miscounted && squares_[square][number] > plainly_unlike / 2) continue;
        if (!others) others = least_for(line.position.empty_squares(), number + 1);
        Line& longer = next.emplace_back(line);
        longer.position = line.position.after(move);
        longer.legal = longer.position.legal_moves();
        if (longer.legal == 0) longer.legal = (longer.position = longer.position.passed()).legal_moves();
        longer.last = move;
        longer.due = number + 1;
        longer.counting_slips += is_miscounted ? 1 : 0;
        longer.written += cost_of(square, number) + (is_miscounted ? counting_slip : 0);
        longer.skilled += skilled[square];
        longer.aimless += aimless;
        longer.bound =
            longer.written + std::min(longer.skilled, longer.aimless) + *others - least_from_[longer.due][square];
        longer.numbers[square] = static_cast<std::uint8_t>(number);
      }
    }
  }

  const std::array<Looks, 64>& squares_;
  std::array<int, 64> seen_{};
  /// The least that each square can cost, if the lower numbers are used up.
  std::array<std::array<Cost, 64>, highest_written + 2> least_from_{};
};

SheetReading reading_of(const std::array<Looks, 64>& squares, const std::vector<Line>& games) {
  SheetReading reading{.slips = games[0].counting_slips, .is_over = games[0].legal == 0};
  std::array<Objection, 64> objections{};
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1) {
    const auto square = static_cast<std::size_t>(std::countr_zero(rest));
    objections[square] = weigh_objection(squares, games[0].numbers, square);
    reading.slips += objections[square] != Objection::overruled ? 1 : 0;
  }
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1) {
    const auto square = static_cast<std::size_t>(std::countr_zero(rest));
    const Objection objection = objections[square];
    std::vector<int> readings;
    const auto offer = [&](int number) {
      if (std::ranges::count(readings, number) == 0) readings.push_back(number);
    };
    // What a slip stands for is for repair to find.
    if (objection != Objection::slip) offer(games[0].numbers[square]);
    // Two numbers that are exchanged are likelier than two slips.
    for (std::size_t other = 0; other < 64 && objection == Objection::slip; ++other) {
      const int number = games[0].numbers[other];
      if (objections[other] != Objection::overruled && squares[square][number] < plainly_unlike && readings.empty() &&
          other != square)
        offer(number);
    }
    if (objection == Objection::doubtful || readings.empty()) offer(likest_number(squares[square]));
    for (const Line& rival : games) {
      const bool is_plausible = squares[square][rival.numbers[square]] < plainly_unlike;
      if (objection != Objection::slip && is_plausible) offer(rival.numbers[square]);
    }
    reading.sheet.cells[square] = static_cast<std::int16_t>(readings[0]);
    if (readings.size() > 1) reading.doubts.push_back({first_square(rest), std::move(readings)});
  }
  return reading;
}

/// Each square by itself.
SheetReading reading_without_game(const std::array<Looks, 64>& squares, int slips) {
  SheetReading reading{.slips = slips};
  for (Bitboard rest = Position::start().empty_squares(); rest != 0; rest &= rest - 1) {
    const Looks& looks = squares[static_cast<std::size_t>(std::countr_zero(rest))];
    std::vector<int> readings;
    for (int number = 0; number < std::ssize(looks); ++number) {
      if (looks[number] < rival_reading) readings.push_back(number);
    }
    std::ranges::stable_sort(readings, {}, [&](int number) { return looks[number]; });
    reading.sheet.cells[static_cast<std::size_t>(std::countr_zero(rest))] = static_cast<std::int16_t>(readings[0]);
    if (readings.size() > 1) reading.doubts.push_back({first_square(rest), std::move(readings)});
  }
  return reading;
}

}  // namespace
}  // namespace flipbook::repair

flipbook::SheetReading flipbook::read_sheet(const std::array<Looks, 64>& squares) {
  using namespace repair;
  constexpr std::size_t usual_width = 60;
  constexpr std::size_t careful_width = 600;
  const LineSearch search(squares);
  std::vector<Line> games = search.games(Position::start(), usual_width);
  SheetReading reading = reading_of(squares, games);
  if (reading.slips == 0 && reading.doubts.empty()) return reading;
  // A sheet whose start discs have the other colours is illegal, and repair then offers to turn it.
  const std::vector<Line> mirrored = search.games(Position::start().passed(), usual_width);
  games = mirrored[0].bound + far_slip < games[0].bound ? mirrored : search.games(Position::start(), careful_width);
  reading = reading_of(squares, games);
  return reading.slips <= most_read_slips ? reading : reading_without_game(squares, reading.slips);
}
