#include "core/replay/random_games.h"

#include <cmath>
#include <map>

#include "core/replay/playout.h"
#include "core/replay/replay.h"
#include "tests/support/games.h"
#include "tests/support/paths.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

std::vector<RandomGame> seeded_games(const GameStart& start, std::uint64_t count) {
  std::vector<RandomGame> games;
  for (std::uint64_t game = 0; game < count; ++game) games.push_back({&start, random_word(5, game)});
  return games;
}

void add_chances(const Board& board, const std::string& line, int plies, double chance,
                 std::map<std::string, double>& chances) {
  if (plies == 0) return void(chances[line] = chance);
  const std::vector<Square> legal = board.legal_moves(board.to_move());
  for (const Square move : legal) {
    Board next = board;
    next.play(move);
    add_chances(next, line + to_string(move), plies - 1, chance / static_cast<double>(legal.size()), chances);
  }
}

}  // namespace

TEST_ON_EACH_PATH(random_games_agree, "random games are the plain engine's, from any start and to any length",
                  "[generate]") {
  Random random(3);
  for (const int moves_given : {0, 1, 31, 57}) {
    const std::vector<Square> given = random_game(random);
    const Record record{.moves = std::span(given).first(std::min<std::size_t>(moves_given, given.size()))};
    for (const int length : {1, 40, 1000}) {
      const GameStart start({record, replay_plainly(record).verdict}, length);
      const std::vector<RandomGame> games = seeded_games(start, 45);
      Batch batch;
      play_random_games(games, length, batch);
      REQUIRE(batch.records.size() == games.size());
      for (std::size_t i = 0; i < games.size(); ++i) {
        const auto moves = batch.records[i].moves;
        REQUIRE(text_of({moves.begin(), moves.end()}) ==
                text_of({given.begin(), given.begin() + start.length()}) +
                    text_of(random_moves(start.board(), games[i].seed, length - start.length())));
      }
    }
  }
}

TEST_CASE("the first plies of random games come as often as they should", "[generate]") {
  constexpr int count = 100'000;
  const GameStart start;
  for (const int plies : {1, 2, 4, 5}) {
    std::map<std::string, double> chances;
    add_chances(Board(), "", plies, 1, chances);
    Batch batch;
    play_random_games(seeded_games(start, count), plies, batch);
    std::map<std::string, int> counts;
    for (const Record& record : batch.records) ++counts[text_of({record.moves.begin(), record.moves.end()})];
    REQUIRE(counts.size() == chances.size());
    double chi_square = 0;
    for (const auto& [line, chance] : chances)
      chi_square += std::pow(counts[line] - count * chance, 2) / (count * chance);
    // Within four standard deviations of its mean.
    const auto freedom = static_cast<double>(chances.size() - 1);
    CHECK(std::abs(chi_square - freedom) < 4 * std::sqrt(2 * freedom));
  }
}
