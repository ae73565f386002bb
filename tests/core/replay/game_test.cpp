#include "core/replay/game.h"

#include "core/replay/random_games.h"
#include "core/replay/replay.h"
#include "tests/support/catch.h"

using namespace flipbook;

TEST_CASE("the board after each move is the plain engine's, with the side that places the next disc", "[replay]") {
  int passes = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    std::vector<Square> moves = random_moves(Board(), seed, 60);
    if (seed % 4 == 0) moves.at(seed + 1) = moves[0];
    const Record record{.moves = moves};
    const Verdict verdict = replay_one(record);
    Board board;
    for (std::size_t played = 0; played < verdict.moves; ++played) {
      REQUIRE(board_after({record, verdict}, static_cast<int>(played)) == board);
      board.play(moves[played]);
      if (!board.can_move(board.to_move()) && !board.is_over()) board.pass(), ++passes;
    }
    REQUIRE(board_after({record, verdict}, 100) == board);
  }
  CHECK(passes > 0);
}
