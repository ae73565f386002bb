#include "core/analysis/repair/repair.h"

#include <algorithm>
#include <limits>

#include "core/analysis/repair/move_model.h"
#include "tests/bench/repair_slips.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace flipbook::repair_test {
namespace {

using slips::cells_of;
using slips::List;
using slips::list_of;
using Kind = WrittenResult::Kind;
using Sentences = std::vector<std::string>;

constexpr RepairOptions quick{5, RepairOptions::quick_budget};

/// Fails the test if a move is not legal.
Board replayed(const List& moves, Board board = Board()) {
  bool legal = true;
  for (const Square move : moves) {
    if (!board.can_move(board.to_move())) board.pass();
    legal = legal && move.within(8) && board.is_legal(move, board.to_move());
    if (legal) board.play(move);
  }
  REQUIRE(legal);
  return board;
}

/// A game in which both sides play the move model's favourite, after the given opening.
List likely_game(std::string_view opening = "f5d6c3d3c4") {
  List moves = test::moves_of(opening);
  for (Position position = replayed(moves).position(); !position.is_over(); position = position.after(moves.back())) {
    if (position.legal_moves() == 0) position = position.passed();
    const repair::MoveCosts costs = repair::move_costs(position, moves.back());
    Square best = first_square(position.legal_moves());
    for (Bitboard rest = position.legal_moves(); rest != 0; rest &= rest - 1) {
      if (costs[first_square(rest).index()] < costs[best.index()]) best = first_square(rest);
    }
    moves.push_back(best);
  }
  return moves;
}

Transcript as_list(const List& moves) {
  return {.moves = moves, .result = {Kind::discs_or_score, replayed(moves).discs()}};
}

Transcript as_sheet(const List& moves) {
  Transcript transcript = as_list(moves);
  transcript.moves = slips::sheet_of(moves);
  return transcript;
}

int& cell(Transcript& sheet, std::string_view square) {
  return cells_of(sheet)[test::moves_of(square).front().index()];
}

/// The edits of the best suggestion, which must be the true game.
Sentences edits_to(const List& game, const Transcript& transcript) {
  const Repair repair = suggest_repairs(transcript, quick);
  REQUIRE_FALSE(repair.suggestions.empty());
  CHECK(test::text_of(repair.suggestions.front().moves) == test::text_of(game));
  return repair.suggestions.front().edits;
}

bool suggests(const Repair& repair, const List& game) {
  return std::ranges::count(repair.suggestions, game, &Suggestion::moves) > 0;
}

}  // namespace

TEST_CASE("repair leaves a sound transcript alone") {
  const List game = likely_game();
  const List opening(game.begin(), game.begin() + 55);
  for (const Transcript& transcript :
       {as_list(game), as_sheet(game), as_list(opening), Transcript{.moves = opening},
        Transcript{.moves = slips::sheet_of(opening)}, Transcript{},
        Transcript{.moves = opening, .result = {Kind::score, {0, 64}}, .ends_early = true}}) {
    const Repair repair = suggest_repairs(transcript);
    CHECK(repair.suggestions.empty());
    CHECK_FALSE(repair.clear);
    CHECK_FALSE(repair.out_of_budget);
  }
}

TEST_CASE("the move model alone is no ground for applying one more change than a sheet needs") {
  // Two of its moves would be much likelier the other way round.
  const List game = test::moves_of(
      "f5d6c4d3c5b6c6f6e6d7c7d8d2c3b5e7f4g3f3b4a4a3h2e3e2g5g4f2h6e1"
      "a6c2d1a5a2c1b3h5h4h3c8h1e8h7f8b2g1f1a1b7g2b1a8b8a7g8h8g6f7g7");
  Transcript sheet{.moves = slips::sheet_of(game)};
  cell(sheet, "f7") = SheetNumbers::blank;
  const Repair repair = suggest_repairs(sheet);
  CHECK(repair.suggestions.at(1).moves == game);
  CHECK_FALSE(repair.clear);
}

TEST_CASE("an unreadable cell of a sheet that stops early is filled before blank ones are") {
  const List whole = likely_game();
  const List game(whole.begin(), whole.begin() + 12);
  Transcript sheet{.moves = slips::sheet_of(game)};
  cells_of(sheet)[game.back().index()] = SheetNumbers::unreadable;
  CHECK(suggest_repairs(sheet, quick).suggestions.at(0).moves == game);
  SECTION("and a picture's doubt may be blank") {
    std::get<SheetNumbers>(sheet.moves).is_pictured = true;
    CHECK(std::ranges::count(suggest_repairs(sheet).suggestions, List(game.begin(), game.end() - 1),
                             &Suggestion::moves) == 1);
  }
}

TEST_CASE("repair words the slips of a list") {
  const List game = likely_game();
  Transcript transcript = as_list(game);
  List& list = list_of(transcript);
  std::string expected;
  SECTION("exchanged") {
    std::swap(list[1], list[2]);
    expected = "moves 2 and 3 are exchanged: 2 is d6, 3 is c3";
  }
  SECTION("left out") {
    list.erase(list.begin() + 2);
    expected = "a move is left out before move 3: it is c3";
  }
  SECTION("twice") {
    list.insert(list.begin() + 2, game[2]);
    expected = "c3 is written twice, as moves 3 and 4: remove move 4";
  }
  SECTION("off the board") {
    list[1] = Square(3, 8);
    expected = "move 2 is d6, not d9";
  }
  SECTION("never played") {
    list.insert(list.begin() + 4, Square::outside());
    expected = "move 5 (a square off the board) was not played: remove it";
  }
  SECTION("unknown") {
    list[3] = Square::unknown();
    expected = "the unknown move 4 is d3";
  }
  SECTION("last") {
    list.pop_back();
    expected = "move " + std::to_string(game.size()) + " is missing at the end: it is " + to_string(game.back());
  }
  CHECK(edits_to(game, transcript) == Sentences{expected});
}

TEST_CASE("repair words the slips of a sheet") {
  const List game = likely_game();
  Transcript sheet = as_sheet(game);
  const auto renumber_from = [&sheet](int first, int change) {
    for (int& number : cells_of(sheet)) number += number >= first ? change : 0;
  };
  std::string expected;
  SECTION("exchanged") {
    std::swap(cell(sheet, "d6"), cell(sheet, "c3"));
    expected = "the numbers 2 and 3 are exchanged: d6 should read 2, c3 should read 3";
  }
  SECTION("misread") {
    cell(sheet, "c3") = 83;
    expected = "the 83 on c3 should read 3";
  }
  SECTION("blank") {
    cell(sheet, "c3") = SheetNumbers::blank;
    expected = "the blank c3 should read 3";
  }
  SECTION("unreadable") {
    cell(sheet, "c3") = SheetNumbers::unreadable;
    expected = "the unreadable c3 should read 3";
  }
  SECTION("skipped") {
    renumber_from(4, 1);
    expected = "the number 4 is skipped: from the 5 on d3 onwards, the numbers go down by one";
  }
  SECTION("repeated") {
    renumber_from(4, -1);
    expected = "the number 3 is repeated: from the 3 on d3 onwards, the numbers go up by one";
  }
  SECTION("left out") {
    cell(sheet, "c3") = SheetNumbers::blank;
    renumber_from(4, -1);
    expected = "a move is left out: c3 should read 3, and the numbers from 3 on go up by one";
  }
  CHECK(edits_to(game, sheet) == Sentences{expected});
}

TEST_CASE("repair names the squares of a turned sheet as they are written") {
  const List game = likely_game();
  List image = game;
  for (Square& move : image) move = turned(move, Symmetry::quarter_turn_right);
  Transcript sheet = as_list(game);
  sheet.moves = slips::sheet_of(image);
  cell(sheet, "f3") = 8;
  CHECK(edits_to(game, sheet) ==
        Sentences{"the 8 on f3 should read 3",
                  "the whole sheet is turned or mirrored: give it a quarter turn anticlockwise"});
}

TEST_CASE("repair corrects a result in the form in which it is written") {
  // The shortest game: Black has all 13 discs.
  const List game = test::moves_of("d3c3b3d2e1d6d7e3f4");
  const auto edits_for = [&game](const WrittenResult& result) {
    return edits_to(game, {.moves = game, .result = result});
  };
  CHECK(edits_for({Kind::discs_or_score, {0, 13}}) ==
        Sentences{"the result is the wrong way round: it is 13-0, not 0-13"});
  CHECK(edits_for({Kind::discs_or_score, {63, 1}}) == Sentences{"the result is miscounted: it is 64-0, not 63-1"});
  CHECK(edits_for({Kind::score, {13, 0}}) == Sentences{"the result is miscounted: it is 64-0, not 13-0"});
  CHECK(edits_for({Kind::discs, {64, 0}}) == Sentences{"the result is miscounted: it is 13-0, not 64-0"});
  CHECK(edits_for({.kind = Kind::margin, .margin = -64}) ==
        Sentences{"the result is the wrong way round: it is +64, not -64"});
  CHECK(edits_for({.kind = Kind::winner, .winner = Winner::white}) ==
        Sentences{"the result is the wrong way round: it is a win for Black, not a win for White"});
  const Repair repair = suggest_repairs({.moves = game, .result = {Kind::score, {0, 64}}});
  CHECK(repair.suggestions.at(0).result.value_or(WrittenResult{}).pair == Score{64, 0});
  CHECK(repair.suggestions.at(0).discs == Score{13, 0});
}

TEST_CASE("repair offers every reading of a disputed winner, and takes one only when told to") {
  Transcript transcript = as_list(likely_game());
  std::swap(transcript.result.pair.black, transcript.result.pair.white);
  const Repair open = suggest_repairs(transcript, quick);
  CHECK((open.is_disputed && !open.clear));
  using enum ResultReading;
  for (const ResultReading reading : {score_reversed, players_swapped, loss_on_time}) {
    CHECK(std::ranges::count(open.suggestions, reading, &Suggestion::reading) >= 1);
    const Repair told = suggest_repairs(transcript, {.budget = RepairOptions::quick_budget, .assumed = reading});
    CHECK((told.clear && told.suggestions.at(0).reading == reading));
  }
}

TEST_CASE("repair is never clear about an ending in no order") {
  slips::Dice dice(2);
  for (int trial = 0; trial < 5; ++trial) {
    Transcript transcript = as_list(likely_game());
    slips::shuffle_ending<14>(list_of(transcript), transcript.result.pair, {}, dice);
    const Repair repair = suggest_repairs(transcript, {1, 1'000'000});
    CHECK((repair.suggestions.empty() || repair.suggestions[0].share < 0.5));
  }
}

TEST_CASE("repair undoes three slips at once") {
  const List game = likely_game();
  Transcript transcript = as_list(game);
  List& list = list_of(transcript);
  list[40] = Square::outside();
  list.insert(list.begin() + 20, game[20]);
  list.erase(list.begin() + 2);
  const Repair repair = suggest_repairs(transcript);
  CHECK(repair.suggestions.at(0).moves == game);
  CHECK(repair.suggestions.at(0).edits.size() == 3);
}

TEST_CASE("repair offers only legal games, the true one among them, for every kind of slip") {
  slips::Dice dice(1);
  const List game = likely_game("f5f6e6f4");
  for (const slips::Kind& kind : slips::kinds) {
    for (const slips::Form form : {slips::Form::list, slips::Form::sheet}) {
      if (kind.form != form && kind.form != slips::Form::either) continue;
      INFO(kind.name);
      Transcript transcript;
      Repair repair;
      // Some slips change nothing that can be seen.
      for (int attempt = 0; attempt < 20 && repair.suggestions.empty(); ++attempt) {
        transcript = form == slips::Form::list ? as_list(game) : as_sheet(game);
        kind.inject(transcript, dice);
        repair = suggest_repairs(transcript, quick);
      }
      CHECK(suggests(repair, game));
      CHECK(std::ranges::is_sorted(repair.suggestions, std::greater{}, &Suggestion::share));
      for (const Suggestion& suggestion : repair.suggestions) {
        const Board end = replayed(suggestion.moves);
        CHECK(end.discs() == suggestion.discs);
        if (suggestion.reading == ResultReading::loss_on_time) continue;
        CHECK(end.is_over());
        CHECK(suggestion.result.value_or(transcript.result).pair == end.discs());
      }
    }
  }
}

TEST_CASE("repair works from any start, and on games that stop early") {
  const List game = likely_game();
  const Board start = replayed({game.begin(), game.begin() + 5});
  const List rest(game.begin() + 5, game.begin() + 40);
  Transcript transcript{start.position(), start.to_move(), rest};
  SECTION("no result") {}
  SECTION("resigned") {
    transcript.result = {Kind::score, {64, 0}};
    transcript.ends_early = true;
  }
  for (Square& move : list_of(transcript)) move = turned(move, Symmetry::main_diagonal);
  CHECK(edits_to(rest, transcript) == Sentences{"the whole game is turned or mirrored: exchange rows and columns"});
  CHECK(suggest_repairs(transcript, quick).suggestions.at(0).discs == replayed(rest, start).discs());
}

TEST_CASE("repair is clear about a lone correction, and not about rivals") {
  Transcript transcript = as_list(likely_game());
  list_of(transcript)[2] = Square::unknown();
  const Repair lone = suggest_repairs(transcript);
  CHECK(lone.clear);
  CHECK(lone.equally_good == 1);

  // The four first moves are alike.
  const Repair rivals = suggest_repairs({.moves = test::moves_of("??")}, {2});
  CHECK_FALSE(rivals.clear);
  CHECK(rivals.equally_good == 4);
  CHECK(rivals.suggestions.size() == 2);
}

TEST_CASE("repair does not invent the end of a game") {
  const List game = likely_game();
  Transcript transcript = as_list(game);
  list_of(transcript).resize(game.size() - 6);
  const Repair few = suggest_repairs(transcript);
  CHECK(suggests(few, game));
  CHECK_FALSE(few.clear);

  const List half(game.begin(), game.begin() + 40);
  List padded = half;
  padded.resize(60, Square::unknown());
  for (const auto& moves : std::vector<decltype(transcript.moves)>{half, slips::sheet_of(half), padded}) {
    transcript.moves = moves;
    const Repair many = suggest_repairs(transcript);
    CHECK(many.suggestions.empty());
    CHECK(many.steps < 1000);
  }
}

TEST_CASE("repair keeps to its budget, repeatably") {
  Transcript transcript = as_list(likely_game());
  list_of(transcript)[30] = Square::unknown();
  const Repair full = suggest_repairs(transcript);
  CHECK_FALSE(suggest_repairs(transcript, {5, full.steps}).out_of_budget);
  const Repair cut = suggest_repairs(transcript, {5, full.steps - 1});
  CHECK(cut.out_of_budget);
  CHECK_FALSE(cut.clear);
  CHECK(suggest_repairs(transcript, {5, 0}).suggestions.empty());
}

TEST_CASE("repair takes nonsense in its stride") {
  test::Random random(2);
  constexpr int huge = std::numeric_limits<int>::max();
  for (int round = 0; round < 100; ++round) {
    List list(test::pick(random, round % 2 == 0 ? 400 : 8));
    for (Square& move : list) move = Square(test::pick(random, 16), test::pick(random, 16));
    SheetNumbers sheet;
    for (int& number : sheet.cells) number = std::array{0, -huge, huge, test::pick(random, 99)}[test::pick(random, 4)];
    const WrittenResult result{static_cast<Kind>(round % 6), {huge, -huge}, -huge};
    for (const Transcript& transcript :
         {Transcript{.moves = list, .result = result}, Transcript{.moves = sheet, .result = result}}) {
      const Repair repair = suggest_repairs(transcript, {1, 5000});
      CHECK(repair.steps < 20'000);
      for (const Suggestion& suggestion : repair.suggestions) replayed(suggestion.moves);
    }
  }
}

TEST_CASE("the move model prefers a known opening to a square beside a corner") {
  const repair::MoveCosts costs = repair::move_costs(replayed(test::moves_of("f5f6e6f4")).position(), Square(5, 3));
  CHECK(costs[Square(4, 2).index()] + 20 < costs[Square(6, 6).index()]);
}

}  // namespace flipbook::repair_test
