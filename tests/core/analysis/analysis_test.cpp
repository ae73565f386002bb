#include "core/analysis/openings.h"
#include "core/analysis/orientation.h"
#include "core/analysis/position_search.h"
#include "core/base/key_table.h"
#include "core/replay/replay.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

std::vector<Square> turned_game(std::vector<Square> moves, Symmetry symmetry) {
  for (Square& move : moves) move = turned(move, symmetry);
  return moves;
}

std::string opening_of(const Openings& openings, const std::vector<Square>& moves) {
  const Record record{.moves = moves};
  return std::string(openings.name_of({record, replay_plainly(record).verdict}));
}

/// Looks at every position in every orientation, square by square.
bool reaches_slowly(const std::vector<Square>& moves, const std::string& pattern) {
  const Record record{.moves = moves};
  const Verdict verdict = replay_plainly(record).verdict;
  for (int move = 0; move <= verdict.moves; ++move) {
    const Board board = board_after({record, verdict}, move);
    for (const Symmetry symmetry : all_symmetries) {
      const std::string squares = turned(board, symmetry).squares_text();
      if (std::equal(pattern.begin(), pattern.end(), squares.begin(),
                     [](char wanted, char found) { return wanted == '?' || wanted == found; }))
        return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("every well-known opening is legal, and is found in each orientation", "[openings]") {
  const Openings openings = Openings::well_known();
  REQUIRE(openings.all().size() == 61);
  CHECK(openings.names().size() == 61);
  for (const Opening& opening : openings.all()) {
    for (const Symmetry symmetry : start_symmetries)
      CHECK(opening_of(openings, turned_game(opening.moves, symmetry)) == opening.name);
  }
  CHECK(opening_of(openings, moves_of("f5d6c4d3c3")) == "Tiger");
  CHECK(opening_of(openings, moves_of("f5f6e6d6c3")) == "Buffalo");
  CHECK(opening_of(openings, moves_of("f5d6c7")) == "Perpendicular");
  CHECK_FALSE(Openings().add("Impossible", moves_of("f5a1")));
}

TEST_CASE("the position search agrees with looking at every position", "[search]") {
  Random random(4);
  int found = 0;
  for (int round = 0; round < 120; ++round) {
    const std::vector<Square> game = random_game(random);
    const std::vector<Square> source = round % 2 == 0 ? game : random_game(random);
    const Record record{.moves = source};
    const Verdict verdict = replay_plainly(record).verdict;
    std::string pattern = turned(board_after({record, verdict}, pick(random, round % 3 == 0 ? 5 : 61)),
                                 all_symmetries.at(pick(random, 8)))
                              .squares_text();
    for (char& square : pattern) square = round % 4 >= 2 && pick(random, 8) != 0 ? '?' : square;
    const auto search = PositionSearch::parse(pattern);
    const bool is_reached = search && search->is_reached_by({.moves = game});
    INFO(text_of(game) << ' ' << pattern);
    REQUIRE(is_reached == reaches_slowly(game, pattern));
    found += is_reached ? 1 : 0;
  }
  CHECK((found > 60 && found < 115));
}

TEST_CASE("remembering answers by the first moves changes none", "[search]") {
  Random random(9);
  Board board;
  for (const Square move : moves_of("f5d6c3")) board.play(move);
  const PositionSearch search(board);
  PositionSearch::Memo memo;
  int found = 0;
  for (int round = 0; round < 400; ++round) {
    const std::vector<Square> game = random_game(random);
    const bool is_reached = search.is_reached_by({.moves = game});
    REQUIRE(search.is_reached_by({.moves = game}, memo) == is_reached);
    found += is_reached ? 1 : 0;
  }
  CHECK(found > 0);
}

TEST_CASE("a game's identity is the same in each orientation, and no other game's", "[search]") {
  Random random(5);
  KeyTable identities;
  std::string scratch;
  for (std::uint32_t number = 0; number < 200; ++number) {
    const std::vector<Square> game = random_game(random);
    for (const Symmetry symmetry : start_symmetries) {
      const std::vector<Square> image = turned_game(game, symmetry);
      REQUIRE(identities.add(identity_of({.moves = image}, scratch)) ==
              std::pair(number, symmetry == Symmetry::identity));
    }
  }
}

TEST_CASE("keys with one hash stay apart", "[search]") {
  KeyTable table;
  CHECK(table.add("one", 7).second);
  CHECK(table.add("two", 7).second);
  CHECK(table.find("two", 7) == 1U);
  CHECK_FALSE(table.find("six", 7));
}
