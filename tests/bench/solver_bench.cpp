// Times the solver on one core, and checks its values against the published and the recorded ones.

#include <fmt/format.h>

#include <ctime>
#include <fstream>
#include <random>
#include <set>

#include "core/analysis/solver/solver.h"
#include "core/rules/board.h"
#include "core/rules/simd.h"
#include "formats/system/system.h"
#include "tests/support/scored_games.h"

namespace {

using namespace flipbook;

constexpr int last_position = 49;
constexpr std::size_t usual_games = 100;
constexpr int theoretical_empties = 24;

struct Effort {
  std::uint64_t nodes = 0;
  double seconds = 0;

  void print(std::string_view label) const {
    fmt::print("{:<36}{:>14} nodes {:>8.2f} s {:>7.1f} M nodes/s\n", label, nodes, seconds,
               seconds > 0 ? static_cast<double>(nodes) / seconds / 1e6 : 0);
    std::fflush(stdout);
  }
  void operator+=(Effort more) {
    nodes += more.nodes;
    seconds += more.seconds;
  }
};

/// The value and the best move, from an empty table, in processor time.
std::pair<int, Effort> timed_solve(Position position) {
  const std::clock_t start = std::clock();
  const Solution solution = Solver(Solver::default_table_bytes, os::prefer_large_pages).solve(position);
  return {solution.value, {solution.nodes, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC}};
}

/// Whether every value is the published one. A line reads "SQUARES SIDE; BEST:VALUE; ...".
bool bench_positions(const std::string& directory, int first) {
  Effort total;
  bool right = true;
  int number = 0;
  for (const char* name : {"fforum-1-19.obf", "fforum-20-39.obf", "fforum-40-59.obf"}) {
    std::ifstream file(directory + "/" + name);
    for (std::string line; number < last_position && std::getline(file, line);) {
      const std::optional<Board> board = Board::parse(line.substr(0, line.find(';')));
      if (!board || ++number < first) continue;
      const int published = std::atoi(line.substr(line.find(':') + 1).c_str());
      const auto [value, effort] = timed_solve(board->position());
      effort.print(fmt::format("position {}, {} empty: {:+}", number, board->position().empties(), value));
      if (value != published) fmt::print("WRONG: the published value is {:+}\n", published);
      right = right && value == published;
      total += effort;
    }
  }
  if (number < last_position) {
    fmt::print(stderr, "{} does not hold the FFO positions 1-{}\n", directory, last_position);
    return false;
  }
  total.print(fmt::format("positions {}-{}", first, last_position));
  return right;
}

/// Whether there were games. A disagreement is printed but is no failure, since the record may be at fault.
bool bench_games(const std::string& path, std::size_t games_drawn) {
  std::ifstream file(path);
  std::vector<test::ScoredGame> games = test::read_scored_games(file);
  std::mt19937_64 random(1);
  std::set<std::string> years;
  Effort total;
  std::size_t solved = 0;
  std::size_t agreeing = 0;
  for (; solved < games_drawn && !games.empty(); games.pop_back()) {
    std::swap(games[random() % games.size()], games.back());
    const test::ScoredGame& game = games.back();
    const std::optional<test::Turn> turn = test::turn_at(game, theoretical_empties);
    if (!turn) continue;
    const auto [value, effort] = timed_solve(turn->position);
    const int black = 32 + (turn->to_move == Colour::black ? value : -value) / 2;
    if (black != game.theoretical) {
      fmt::print("line {} ({}) records {} for Black, solved {}: {}\n  {}\n", game.line, game.date, game.theoretical,
                 black, game.transcript, Board(turn->position, turn->to_move).text());
    }
    agreeing += black == game.theoretical;
    ++solved;
    years.insert(game.date.substr(0, 4));
    total += effort;
  }
  if (solved == 0) {
    fmt::print(stderr, "{} holds no games with a theoretical score\n", path);
    return false;
  }
  total.print(fmt::format("{} games from {} years", solved, years.size()));
  fmt::print("{} of {} agree with the recorded theoretical score\n", agreeing, solved);
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool all = std::erase(arguments, "--all") > 0;
  for (const Simd path : {Simd::avx2, Simd::scalar}) {
    if (std::erase(arguments, fmt::format("--{}", to_string(path))) > 0) cap_simd(path);
  }
  if (arguments.empty() || arguments.size() > 3) {
    fmt::print(stderr, "usage: solver_bench [--all] [--avx2 | --scalar] OBF_DIRECTORY [GAMES.tsv [COUNT]]\n");
    return 2;
  }
  fmt::print("solver, {} path, one core\n", to_string(active_simd()));
  const bool right = bench_positions(arguments[0], all ? 1 : 40);
  const std::size_t games = arguments.size() == 3 ? std::strtoul(arguments[2].c_str(), nullptr, 10) : usual_games;
  return (arguments.size() < 2 || bench_games(arguments[1], games)) && right ? 0 : 1;
}
