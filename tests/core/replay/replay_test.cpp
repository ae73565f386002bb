#include "core/replay/replay.h"

#include "core/record/batch.h"
#include "core/record/date.h"
#include "core/replay/finding.h"
#include "core/replay/outcome.h"
#include "core/replay/trace.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/paths.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

/// The active path must give the plain engine's verdict, field for field.
void require_plain_verdicts(const Batch& batch) {
  std::vector<Verdict> expected;
  expected.reserve(batch.records.size());
  for (const Record& record : batch.records) expected.push_back(replay_plainly(record).verdict);
  const auto require_agreement = [&](Simd path) {
    // The number of games in a call chooses the kernel, and how much of it is idle.
    for (const std::size_t at_once : {1U, 100U, 161U, 256U, 500U}) {
      std::vector<Verdict> verdicts(expected.size());
      for (std::size_t first = 0; first < verdicts.size(); first += at_once) {
        const std::size_t count = std::min(at_once, verdicts.size() - first);
        replay(std::span(batch.records).subspan(first, count), std::span(verdicts).subspan(first), Scoring::either,
               path);
      }
      const auto index = static_cast<std::size_t>(
          std::mismatch(verdicts.begin(), verdicts.end(), expected.begin()).first - verdicts.begin());
      INFO(to_string(path) << ", " << at_once << " at once, game " << index);
      REQUIRE(index == verdicts.size());
    }
  };
  require_agreement(active_simd());
  // The kernel of NEON and WebAssembly is plain C++, which any processor runs in some way.
  if (active_simd() == Simd::scalar) require_agreement(Simd::neon);
}

void add_game(RecordBuilder& builder, const std::vector<Square>& moves) {
  for (const Square move : moves) builder.add_move(move);
  builder.finish({});
}

Verdict verdict_for(std::string_view moves, Result result = {}, Scoring scoring = Scoring::either) {
  const std::vector<Square> squares = moves_of(moves);
  const Record record{.moves = squares, .result = result, .has_passes = true};
  Verdict verdict;
  replay({&record, 1}, {&verdict, 1}, scoring);
  return verdict;
}

constexpr std::string_view nine_move_wipeout = "e6f4e3f6g5d6e7f5c5";

}  // namespace

TEST_ON_EACH_PATH(changed_moves, "every change of one move gets the same verdict from the kernel and the plain engine",
                  "[replay]") {
  Random random(2);
  for (int round = 0; round < 2; ++round) {
    Batch batch;
    RecordBuilder builder(batch);
    const std::vector<Square> game = random_game(random);
    std::vector<Square> replacements = squares_of({});
    replacements.insert(replacements.end(),
                        {Square::pass(), Square::unknown(), Square::outside(), Square(8, 3), Square(3, 8)});
    for (std::size_t ply = 0; ply < game.size(); ++ply) {
      for (const Square replacement : replacements) {
        std::vector<Square> changed = game;
        changed[ply] = replacement;
        add_game(builder, changed);
      }
    }
    require_plain_verdicts(batch);
  }
}

TEST_ON_EACH_PATH(any_games, "the kernel is right on games of any length, start and way of writing passes",
                  "[replay]") {
  Random random(3);
  Batch batch;
  RecordBuilder builder(batch);
  for (int round = 0; round < 600; ++round) {
    Board start;
    for (int extra = round % 3 == 0 ? pick(random, 20) : 0; extra > 0; --extra)
      start.set(Square::from_index(pick(random, 64)), static_cast<Cell>(pick(random, 3)));
    if (round % 6 == 0) start.pass();
    builder.set_start(start);
    std::vector<Square> moves = random_game(random, start);
    if (round % 4 == 0) moves.resize(static_cast<std::size_t>(pick(random, moves.size() + 1)));
    const int style = pick(random, 3);
    for (const Square move : moves) {
      const bool must_pass = !start.can_move(start.to_move());
      if (style == 1 && (must_pass || pick(random, 300) == 0)) builder.add_move(Square::pass());
      if (must_pass) start.pass();
      style == 2 ? builder.add_move(pick(random, 300) == 0 ? opponent(start.to_move()) : start.to_move(), move, nullptr)
                 : builder.add_move(move);
      start.play(move);
    }
    for (int trailing = style == 1 ? pick(random, 3) : 0; trailing > 0; --trailing) builder.add_move(Square::pass());
    builder.finish({});
  }
  require_plain_verdicts(batch);
}

TEST_CASE("every board's engine gives a faulty game the plain engine's verdict and position", "[replay]") {
  Random random(4);
  for (const Shape shape :
       {Shape{4}, Shape{6}, Shape{8}, Shape{9}, Shape{10}, Shape::octagon(), Shape{11}, Shape{12}}) {
    Batch batch;
    RecordBuilder builder(batch);
    const std::vector<Square> squares = squares_of(Shape{Shape::largest});
    for (int round = 0; round < 150; ++round) {
      std::vector<Square> moves = random_game(random, Board(shape));
      // Passes come late.
      const int from_end = pick(random, round % 2 == 0 ? moves.size() : 4);
      if (round % 5 > 0)
        moves.insert(moves.end() - from_end, squares[pick(random, round % 3 == 0 ? 8 : squares.size())]);
      if (round % 5 > 2) moves.insert(moves.end() - from_end - 1, Square::pass());
      builder.set_shape(shape);
      add_game(builder, moves);
    }
    for (const Record& record : batch.records) {
      const auto [verdict, board] = replay_plainly(record);
      REQUIRE(replay_one(record) == verdict);
      if (!verdict.is_sound()) REQUIRE(findings_of({record, verdict}).at(0).board == board);
    }
  }
}

TEST_ON_EACH_PATH(traced_games, "the kernel traces the positions that playing the moves gives", "[replay]") {
  using Step = std::tuple<Position, Colour, int, Bitboard>;
  Random random(10);
  Trace trace;
  std::vector<Step> expected;
  std::vector<Step> traced;
  const auto keep = [&](int, Position position, Colour colour, Square move, Bitboard legal, int) {
    traced.emplace_back(position, colour, move.index(), legal);
  };
  for (int round = 0; round < 50; ++round) {
    std::vector<Square> moves = random_game(random);
    if (round % 7 == 0) moves.resize(moves.size() / 2);
    const Record record{.moves = moves};
    const Verdict verdict = replay_plainly(record).verdict;
    for_each_position({record, verdict}, [&](Position position, Colour colour, Square move) {
      expected.emplace_back(position, colour, move.index(), position.legal_moves());
      return true;
    });
    if (!trace.add({record, verdict})) trace.flush(keep, [](int) {});
  }
  trace.flush(keep, [](int) {});
  CHECK((traced == expected));
}

TEST_CASE("each kind of illegal move is named, with the counts before it", "[replay]") {
  const std::vector<std::tuple<std::string, Fault, int>> cases{
      {"f5d6f5", Fault::occupied, 2},   {"f5d6h8", Fault::no_flip, 2},
      {"f5d9", Fault::off_board, 1},    {"f5pa", Fault::needless_pass, 1},
      {"f5??", Fault::unknown_move, 1}, {std::string(nine_move_wipeout) + "a1", Fault::after_end, 9},
      {"f5d6", Fault::unfinished, 2},   {std::string(nine_move_wipeout) + "papa", Fault::none, 9}};
  for (const auto& [moves, fault, placed] : cases) {
    INFO(moves);
    CHECK(verdict_for(moves).fault == fault);
    CHECK(verdict_for(moves).moves == placed);
    CHECK(verdict_for(moves).black_discs + verdict_for(moves).white_discs == placed + 4);
  }
}

TEST_CASE("a result is right as the disc count or the tournament score, unless one is demanded", "[replay]") {
  const auto status = [](Result result, Scoring scoring = Scoring::either) {
    return verdict_for(nine_move_wipeout, result, scoring).status;
  };
  CHECK(status(Result::of(Score{13, 0})) == Status::ok);
  CHECK(status(Result::of(Score{64, 0})) == Status::ok);
  CHECK(status(Result::of(Score{0, 64})) == Status::mismatch);
  CHECK(status(Result::of(Score{13, 0}), Scoring::tournament) == Status::mismatch);
  CHECK(status(Result::of(Score{64, 0}), Scoring::discs) == Status::mismatch);
  CHECK(status(Result::of(Margin::of(13))) == Status::ok);
  CHECK(status(Result::of(Margin::of(13), Scoring::tournament)) == Status::mismatch);
  CHECK(status(Result::of(Winner::black)) == Status::ok);
  CHECK(status(Result::of(Winner::draw)) == Status::mismatch);
  CHECK(verdict_for("f5d6", *parse_result("W+R")).status == Status::ok);
}

TEST_CASE("results are read as people write them", "[replay]") {
  for (const char* text : {"35-29", " 35 - 29 ", "35:29", "35–29", "35/29"})
    CHECK(parse_result(text) == Result::of(Score{35, 29}));
  for (const char* text : {"1-0", "Black", "B+"}) CHECK(parse_result(text) == Result::of(Winner::black));
  for (const char* text : {"1/2-1/2", "½-½", "draw"}) CHECK(parse_result(text) == Result::of(Winner::draw));
  for (const char* text : {"-6", "W+6", "-6.000"}) CHECK(parse_result(text) == Result::of(Margin::of(-6)));
  for (const char* text : {"*", "?", "Void", ""}) CHECK(parse_result(text) == Result{});
  for (const char* text : {"35-", "35-29-1", "soon", "B+x"}) CHECK_FALSE(parse_result(text));
  CHECK(parse_result("0-64 (time)").value_or(Result{}).ending == Ending::timed_out);
}

TEST_CASE("dates are read as the formats write them, and never guessed", "[replay]") {
  const std::vector<std::pair<std::string, std::string>> dates{{"1977", "1977"},
                                                               {"2024.??.??", "2024"},
                                                               {"2000-4-16 11:13 EST", "2000-04-16"},
                                                               {"947375357", "2000-01-08"},
                                                               {"2004.09.18_05:54:38.MDT", "2004-09-18"},
                                                               {"25/12/2026", "2026-12-25"},
                                                               {"01/02/2024", "2024"},
                                                               {"0.0.0", ""},
                                                               {"Spring 1999", "1999"},
                                                               {"Oct 18th, 2025", "2025-10-18"},
                                                               {"18-Oct-2025", "2025-10-18"},
                                                               {"45948", "2025-10-18"},
                                                               {"20261225", "2026-12-25"}};
  for (const auto& [text, day] : dates) CHECK(to_string(parse_date(text)) == day);
  CHECK(parse_date("01/02/2024").says_more);
  CHECK_FALSE(parse_date("2024.??.??").says_more);
}
