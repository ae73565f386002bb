// What slow work tells its observer, from which a progress bar works out the time left.

#include <algorithm>

#include "formats/flipbook/flipbook.h"
#include "formats/jobs/show/values.h"
#include "formats/jobs/solve.h"
#include "tests/support/shell.h"

namespace progress_test {

using namespace flipbook;

namespace {

/// Fills a board, with no pass.
const std::string whole_game =
    "f5d6c3d3c4b3c6f4c2c5d7e3d2e6b5e1d1f6g4f7e7e8f3e2f1b6c7b4a4a5"
    "f2a2a3g5a1b2c1b1h6h5h4h3h2g3a7a6g8a8b7f8d8c8b8h8g7h7g2h1g1g6";

struct Forecasts : Observer {
  void before_delivery(Progress /*with_them*/) override { totals.push_back(outlook.games_in_all); }
  std::vector<std::uint64_t> totals;
};

}  // namespace

TEST_CASE("solving knows from its first game how many the filters keep, however long the input", "[progress]") {
  const test::Scratch scratch;
  std::string text;
  for (int game = 0; game < 300; ++game) text += whole_game + '\n';
  scratch.write("games.txt", text);
  Forecasts forecasts;
  Job job({.input = {.paths = {scratch.path("games.txt")}, .block_bytes = 1024}, .threads = 1}, forecasts);
  job.options().filters.keep("game", "1-2,290");
  solve_games(job, {.empties = 6}, false, {.path = scratch.path("solved.csv")});
  CHECK(forecasts.totals == std::vector<std::uint64_t>{3, 3, 3});
}

TEST_CASE("solving a game for a diagram goes forward search by search, and its last positions count least",
          "[progress]") {
  std::vector<double> shares;
  std::vector<diagrams::PositionValues> positions;
  Job job({.input = {.moves_texts = {whole_game}}});
  job.for_each(job.options(), [&](const Games& /*games*/, const Game& game) {
    positions = show::solve_positions(game, 0, game.verdict.moves, {.empties = 12},
                                      [&](double share) { shares.push_back(share); });
  });
  const std::size_t first_moves = positions.at(0).moves.size();
  REQUIRE((first_moves > 1 && shares.size() > first_moves));
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1);
  // A search of the last position comes first, and is nearly nothing.
  CHECK((shares.front() > 0 && shares.front() < 0.001));
}

}  // namespace progress_test
