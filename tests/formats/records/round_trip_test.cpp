#include <fmt/format.h>

#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "formats/system/output.h"
#include "tests/support/games.h"
#include "tests/support/shell.h"
#include "tests/support/snapshot.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

class RandomRecords {
 public:
  explicit RandomRecords(std::uint64_t seed) : random_(seed) {}

  const Record& next() {
    const Board start = choose_start();
    std::vector<Square> moves = random_game(random_, start);
    if (chance(4)) moves.resize(static_cast<std::size_t>(pick(random_, moves.size() + 1)));
    if (chance(10) && moves.size() > 4) std::swap(moves[2], moves[moves.size() - 1]);
    const bool has_notes = chance(3);
    const Notation notation = chance(2) ? Notation::pgn : Notation::sgf;
    for (const Square move : moves) {
      builder_.add_move(move);
      if (has_notes && chance(8)) annotate(builder_.last_note(), notation);
    }
    for (const Field field : all_fields) {
      if (field != Field::variant && field != Field::komi && field != Field::date && chance(2))
        builder_.set(field, words());
    }
    builder_.set(Field::date,
                 one_of({"", "1999", "2021.03.11", "2004.09.18_05:54:38.MDT", "947375357", "Spring 1999"}));
    while (chance(4)) builder_.add_tag(one_of({"ZZ", "KB", "Annotator", "a b", "PB", "Result"}), words());
    if (chance(3))
      builder_.theoretical() = {static_cast<std::uint8_t>(pick(random_, 17)),
                                static_cast<std::uint8_t>(chance(4) ? 0 : 24)};
    Record& record = builder_.finish({});
    choose_result(record);
    return record;
  }

 private:
  bool chance(std::size_t one_in) { return pick(random_, one_in) == 0; }
  std::string_view one_of(std::initializer_list<std::string_view> texts) {
    return std::data(texts)[pick(random_, texts.size())];
  }

  std::string_view words() {
    std::string text(
        one_of({"Ash", "Zoé", "=1+1", "さくら", "'Elm", "Łarch", "-", "A very long name that no WTHOR file holds"}));
    while (chance(2))
      text += one_of({" Birch",    "]",      "\\",   "\"",    "(;GM[x", ";)",     "&amp;",           "<b>",
                      ",",         ";",      "\tx",  "\nx",   "}",      "{",      "\n[Event \"x\"]", ": x",
                      " f5 d6 c3", " 35-29", "\x01", "\x1az", "\rz",    "\ufeffz"});
    return builder_.keep(text);
  }

  Board choose_start() {
    const std::string_view variant = chance(3) ? one_of({"6", "10", "88", "8a", "8k", "s8r10", "14"}) : "";
    builder_.set(Field::variant, variant);
    if (variant == "8k") builder_.set(Field::komi, "-2.500");
    Board start(builder_.shape());
    for (int disc = 0; variant == "s8r10" && disc < 6; ++disc)
      start.set(Square::from_index(pick(random_, 64)), chance(2) ? Cell::black : Cell::white);
    if (variant == "s8r10" && chance(2)) start.pass();
    builder_.set_start(start);
    return start;
  }

  void annotate(Note& note, Notation notation) {
    builder_.set_notation(notation);
    note = {one_of({"", "-1.50", "3"}), one_of({"", "0.25", "1:02"}), chance(2) ? words() : ""};
    if (chance(3))
      note.variations = notation == Notation::pgn ? one_of({"(c3 {why (not)} d3 (g5))", "(c3"})
                                                  : one_of({"(;B[c3]C[a)b])(;B[c4])", ")("});
    if (chance(3))
      note.markup = notation == Notation::pgn ? one_of({"!?", "$3", "c4"}) : one_of({"TR[aa][bb]", "B[aa]"});
  }

  void choose_result(Record& record) {
    const Score discs = replay_plainly(record).verdict.discs();
    const Score score = tournament_score(discs, record.shape().squares());
    const Margin margin = margin_of(score, *record.details);
    const std::array results{Result{},
                             Result::of(discs),
                             Result::of(score),
                             Result::of(margin, Scoring::tournament),
                             Result::of(winner_by(margin.thousandths)),
                             Result::of(Score{score.white, score.black}),
                             Result::of(Margin::of(5))};
    record.result = results.at(pick(random_, results.size()));
    if (chance(6)) record.result.ending = static_cast<Ending>(1 + pick(random_, 6));
  }

  Random random_;
  Batch batch_;
  RecordBuilder builder_{batch_};
};

/// Writes a game to a file, and hands over what is read back with what was reported as lost.
void send_through(const Scratch& scratch, const Game& game, const Format& format,
                  const std::function<void(const Game&, Aspects)>& visit) {
  // A results file is a whole event, and tournament_test.cpp has its round trips.
  if (format.holds_only_results || !refusal_of(format, game).empty()) return;
  static int files = 0;
  const std::string directory = scratch.path(std::to_string(++files));
  const std::string path = fmt::format("{}/game.{}", directory, format.usual_extension());
  os::make_directories(directory);
  Buffer bytes;
  Aspects lost = write_game(format, game, bytes);
  const auto sink = open_sink(format, path);
  sink->add(bytes.view());
  Output::commit_together(sink->finish());
  for (std::size_t i = 0; i < aspect_count; ++i)
    lost.add(static_cast<Aspect>(i), sink->losses()[static_cast<Aspect>(i)] > 0);
  int games = 0;
  INFO(format.name << ": " << bytes.view());
  test::for_each_game(InputOptions{.paths = {path}, .format = &format}, [&](const Game& read) {
    ++games;
    visit(read, lost);
  });
  REQUIRE(games == (format.is_binary && !game.record.is_played() ? 0 : 1));
}

}  // namespace

TEST_CASE("through every pair of formats, each field survives or is named as lost", "[formats]") {
  const Scratch scratch;
  RandomRecords records(6);
  for (const Format* first : all_formats()) {
    for (int round = 0; round < 12; ++round) {
      const Record& record = records.next();
      const Verdict verdict = replay_plainly(record).verdict;
      send_through(scratch, {record, verdict}, *first, [&](const Game& once, Aspects lost) {
        REQUIRE(Snapshot({record, verdict}).unreported_changes(Snapshot(once), lost, *first).empty());
        for (const Format* second : all_formats()) {
          send_through(scratch, once, *second, [&](const Game& twice, Aspects lost_again) {
            const std::string changes = Snapshot(once).unreported_changes(Snapshot(twice), lost_again, *second);
            INFO(changes);
            REQUIRE(changes.empty());
          });
        }
      });
    }
  }
}

TEST_CASE("random records come back from each text format, and from jsonl with nothing lost", "[formats]") {
  RandomRecords records(7);
  for (int round = 0; round < 300; ++round) {
    const Record& record = records.next();
    const Verdict verdict = replay_plainly(record).verdict;
    for (const Format* format : all_formats()) {
      const std::string faults =
          format->is_binary || format->holds_only_results ? "" : round_trip_faults({record, verdict}, *format);
      INFO(faults);
      REQUIRE(faults.empty());
    }
    Buffer ignored;
    REQUIRE(write_game(jsonl_format, {record, verdict}, ignored).empty());
  }
}

TEST_CASE("a file is recognised, and gives the same games, however it is cut into blocks", "[formats]") {
  RandomRecords records(8);
  for (const Format* format : all_formats()) {
    if (format->is_binary || format->holds_only_results || !format->can_write()) continue;
    Buffer file;
    file << format->prologue;
    std::size_t written = 0;
    while (written < 40) {
      const Record& record = records.next();
      const Verdict verdict = replay_plainly(record).verdict;
      if (!refusal_of(*format, {record, verdict}).empty()) continue;
      write_game(*format, {record, verdict}, file);
      ++written;
    }
    const std::string bytes((file << format->epilogue).view());
    const std::vector<Snapshot> whole = read_snapshots(bytes, format, 1 << 20);
    INFO(format->name);
    REQUIRE(whole.size() == written);
    for (const std::size_t block_bytes : {50, 333, 2000}) CHECK((read_snapshots(bytes, nullptr, block_bytes) == whole));
  }
}
