#include "core/analysis/solver/solver.h"

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "core/analysis/solver/agenda.h"
#include "core/analysis/solver/crew.h"
#include "core/analysis/solver/stability.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/paths.h"

namespace flipbook::test::solving {
namespace {

/// Plain minimax; with a window, plain alpha-beta.
int minimax(Position position, bool prune = false, int alpha = -64, int beta = 64) {
  if (position.is_over())
    return tournament_score({std::popcount(position.mover), std::popcount(position.other)}).margin();
  if (position.legal_moves() == 0) return -minimax(position.passed(), prune, -beta, -alpha);
  int best = -64;
  for (Bitboard moves = position.legal_moves(); moves != 0 && !(prune && best >= beta); moves &= moves - 1) {
    best = std::max(best, -minimax(position.after(first_square(moves)), prune, -beta, -std::max(alpha, best)));
  }
  return best;
}

/// The positions of a random game from `empties` on, those before a pass and the last included.
std::vector<Position> random_ending(Random& random, int empties) {
  std::vector<Position> positions;
  for (Position position = Position::start();;) {
    if (position.empties() <= empties || position.is_over()) positions.push_back(position);
    if (position.is_over()) return positions;
    Bitboard moves = position.legal_moves();
    if (moves == 0) {
      position = position.passed();
      continue;
    }
    for (int skipped = pick(random, std::popcount(moves)); skipped > 0; --skipped) moves &= moves - 1;
    position = position.after(first_square(moves));
  }
}

/// Scattered discs, mostly of one colour, which make for passes and early ends.
Position lopsided_position(Random& random, int empties) {
  Bitboard filled = ~Bitboard{0};
  while (std::popcount(~filled) < empties) filled &= ~(Bitboard{1} << pick(random, 64));
  Bitboard few = filled;
  for (int halvings = 1 + pick(random, 5); halvings > 0; --halvings) few &= random();
  const Position position{few, filled ^ few};
  return pick(random, 2) == 0 ? position : position.passed();
}

int sign(int value) { return (value > 0) - (value < 0); }

void check_against_minimax(Solver& solver, Position position, bool prune) {
  INFO(Board(position, Colour::black).text());
  std::vector<MoveValue> moves;
  for (Bitboard rest = position.legal_moves(); rest != 0; rest &= rest - 1) {
    moves.push_back({first_square(rest), -minimax(position.after(first_square(rest)), prune)});
  }
  std::optional<Square> best = position.is_over() ? std::nullopt : std::optional(Square::pass());
  std::optional<Square> good_enough = best;
  std::vector<MoveValue> ranked = moves;
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](MoveValue left, MoveValue right) { return left.value > right.value; });
  const int value = moves.empty() ? minimax(position, prune) : ranked.front().value;
  if (!moves.empty()) {
    best = ranked.front().move;
    good_enough =
        std::find_if(moves.begin(), moves.end(), [&](MoveValue move) { return sign(move.value) == sign(value); })->move;
  }
  Solver fresh(1 << 14);
  const OutcomeSolution outcome = fresh.solve_outcome(position);
  CHECK(static_cast<int>(outcome.outcome) == sign(value));
  CHECK(outcome.best_move == good_enough);
  const Solution solution = fresh.solve(position);
  CHECK(solution.value == value);
  CHECK(solution.best_move == best);
  CHECK(fresh.move_values(position) == ranked);
  CHECK(solver.value(position) == value);
}

TEST_ON_EACH_PATH(check_random_games, "the solver agrees with minimax on the ends of random games", "[solver]") {
  Random random(1);
  Solver solver(1 << 16);
  for (int game = 0; game < 30; ++game) {
    for (const Position position : random_ending(random, game < 6 ? 10 : 8))
      check_against_minimax(solver, position, false);
  }
}

TEST_ON_EACH_PATH(check_lopsided_games, "the solver agrees with minimax where passes and early ends are common",
                  "[solver]") {
  Random random(2);
  Solver solver(0);
  int passes = 0;
  int early_ends = 0;
  for (int round = 0; round < 400; ++round) {
    const Position position = lopsided_position(random, round % 9);
    check_against_minimax(solver, position, false);
    const std::vector<Square> line = solver.perfect_line(position);
    const auto passed = static_cast<int>(std::count(line.begin(), line.end(), Square::pass()));
    passes += passed;
    early_ends += static_cast<int>(line.size()) - passed < position.empties();
  }
  CHECK(passes > 50);
  CHECK(early_ends > 20);
}

TEST_ON_EACH_PATH(check_ordered_moves, "the solver agrees with alpha-beta where it orders moves by the evaluation",
                  "[solver]") {
  Random random(3);
  Solver solver(1 << 16);
  for (int game = 0; game < 6; ++game) check_against_minimax(solver, random_ending(random, 12).front(), true);
}

TEST_ON_EACH_PATH(check_perfect_lines,
                  "the perfect line is legal, reaches the value, and depends on neither path, table nor history",
                  "[solver]") {
  Random random(4);
  Solver used(1 << 20);
  for (int game = 0; game < 5; ++game) {
    Position position = random_ending(random, 13 + game).front();
    int value = used.value(position, 64 - 32 * game);
    const std::vector<Square> line = used.perfect_line(position);
    {
      const ActivePath scalar(Simd::scalar);
      CHECK(Solver(std::size_t{1} << (10 + 2 * game)).perfect_line(position) == line);
    }
    for (const Square move : line) {
      CHECK(used.solve(position).best_move == move);
      REQUIRE((move.is_pass() ? position.legal_moves() == 0 : (position.legal_moves() & bit(move)) != 0));
      position = move.is_pass() ? position.passed() : position.after(move);
      value = -value;
    }
    REQUIRE(position.is_over());
    CHECK(minimax(position) == value);
  }
}

TEST_ON_EACH_PATH(check_trials, "the trial that comes before a long proof does not change the result", "[solver]") {
  Random random(7);
  for (int game = 0; game < 3; ++game) {
    const Position position = random_ending(random, 18).front();
    // Each move leads below the depth at which trials begin.
    const int value = Solver(1 << 20).move_values(position).at(0).value;
    Solver solver(1 << 20);
    CHECK(static_cast<int>(solver.outcome(position)) == sign(value));
    CHECK(solver.value(position) == value);
    CHECK(Solver(1 << 20).value(position, value + 6) == value);
  }
}

/// By one inquiry at a time on the plain path, which has no wide search.
std::vector<std::vector<MoveValue>> plain_move_values(const std::vector<Position>& positions) {
  const ActivePath scalar(Simd::scalar);
  Solver solver(1 << 20);
  std::vector<std::vector<MoveValue>> all;
  for (const Position position : positions) {
    std::vector<MoveValue>& moves = all.emplace_back();
    for (Bitboard rest = position.legal_moves(); rest != 0; rest &= rest - 1)
      moves.push_back({first_square(rest), -solver.value(position.after(first_square(rest)))});
    std::ranges::stable_sort(moves, std::greater{}, &MoveValue::value);
  }
  return all;
}

TEST_ON_EACH_PATH(check_whole_games, "a game's moves have the same values when they are solved side by side",
                  "[solver]") {
  Random random(10);
  for (int game = 0; game < 8; ++game) {
    std::vector<Position> positions = random_ending(random, 15 + game % 2);
    // Callers may leave out the positions before a pass.
    if (game % 4 < 2) std::erase_if(positions, [](Position position) { return position.legal_moves() == 0; });
    CHECK(Solver(game < 2 ? 0 : 1 << 20).move_values(positions) == plain_move_values(positions));
  }
  CHECK(Solver(0).move_values(std::vector<Position>{}).empty());
}

TEST_ON_EACH_PATH(check_wide_lopsided, "positions that are full of passes and early ends can be solved side by side",
                  "[solver]") {
  Random random(11);
  Solver solver(1 << 16);
  for (int round = 0; round < 10; ++round) {
    std::vector<Position> positions(16);
    for (int empties = 0; empties < std::ssize(positions); ++empties)
      positions[empties] = lopsided_position(random, empties);
    CHECK(solver.move_values(positions) == plain_move_values(positions));
  }
}

TEST_ON_EACH_PATH(check_progress, "the share of a game that is solved only grows, and ends at the whole", "[solver]") {
  Random random(12);
  std::vector<double> shares;
  Solver(1 << 20).move_values(random_ending(random, 16), [&](double share) { shares.push_back(share); });
  REQUIRE(shares.size() > 20);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.front() < 0.2);
  CHECK(shares.back() == 1);
}

TEST_CASE("the earliest of a game's positions counts for more of the work than all the rest", "[solver]") {
  Random random(14);
  std::vector<endgame::Inquiry> inquiries;
  for (const Position position : random_ending(random, 12)) inquiries.push_back({position, 0});
  double done = 0;
  endgame::Agenda agenda(inquiries, [&](double share) { done = share; });
  CHECK(agenda.index_after(0) > 0);
  for (int index = 1; index < agenda.size(); ++index) {
    while (agenda.hear(index, 0)) continue;
  }
  CHECK((done > 0.4 && done < 0.5));
}

TEST_CASE("no line of play flips a disc that is taken to be stable", "[solver]") {
  Random random(8);
  int stable_discs = 0;
  for (int game = 0; game < 300; ++game) {
    std::array<Bitboard, 2> stable{};
    // A position before a pass is there too, so the sides take turns.
    for (const Position position : random_ending(random, 40)) {
      REQUIRE((stable[0] & ~position.mover) == 0);
      REQUIRE((stable[1] & ~position.other) == 0);
      stable = {stable[1] | endgame::stable_among(position.other, endgame::empty_in(position)), stable[0]};
      stable_discs += position.empties() == 10 ? std::popcount(stable[0]) : 0;
    }
  }
  CHECK(stable_discs > 1000);
}

#ifndef __EMSCRIPTEN__
TEST_CASE("a crew of any size leaves values, best moves and lines as they are", "[solver][pipeline]") {
  Random random(9);
  for (const int cores : {2, 3, 5}) {
    std::vector<std::thread> helpers;
    SolverCrew crew(cores, [&] { helpers.emplace_back([&] { crew.help(); }); });
    const Position position = random_ending(random, 17).front();
    // The smallest tables lose answers while other threads are looking for them.
    for (const std::size_t bytes : {std::size_t{0}, std::size_t{1} << 20}) {
      Solver helped(bytes);
      helped.set_crew(&crew);
      Solver alone(1 << 20);
      CHECK(helped.solve_outcome(position).best_move == alone.solve_outcome(position).best_move);
      CHECK(helped.value(position) == alone.value(position));
      CHECK(helped.perfect_line(position) == alone.perfect_line(position));
    }
    crew.disband();
    for (std::thread& helper : helpers) helper.join();
    CHECK(static_cast<int>(helpers.size()) == cores - 1);
  }
}

TEST_ON_EACH_PATH(check_helped_games, "a crew leaves the values of a game's moves as they are", "[solver][pipeline]") {
  Random random(13);
  std::vector<std::thread> helpers;
  SolverCrew crew(3, [&] { helpers.emplace_back([&] { crew.help(); }); });
  const std::vector<Position> positions = random_ending(random, 18);
  Solver helped(1 << 20);
  helped.set_crew(&crew);
  CHECK(helped.move_values(positions) == Solver(1 << 20).move_values(positions));
  crew.disband();
  for (std::thread& helper : helpers) helper.join();
  CHECK(helpers.size() == 2);
}
#endif

TEST_CASE("the values along a game are those of its positions") {
  Random random(5);
  const std::vector<Position> positions = random_ending(random, 15);
  std::vector<int> expected(positions.size());
  std::transform(positions.begin(), positions.end(), expected.begin(),
                 [](Position position) { return Solver(1 << 16).value(position); });
  CHECK(Solver(1 << 16).values(positions) == expected);
  CHECK(Solver(1 << 16).values({}).empty());
}

TEST_CASE("the solver counts its nodes and refuses too many empty squares") {
  Random random(6);
  Solver solver(1 << 16);
  const Solution solution = solver.solve(random_ending(random, 12).front());
  CHECK(solution.nodes > 12);
  CHECK(solver.nodes() == solution.nodes);
  CHECK(solver.value({0xffffffff, 0}) == 64);
  CHECK_THROWS_AS(solver.value(Position::start()), std::invalid_argument);
  CHECK_THROWS_AS(solver.values({Position::start()}), std::invalid_argument);
}

}  // namespace
}  // namespace flipbook::test::solving
