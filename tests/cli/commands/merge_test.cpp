#include <fmt/format.h>

#include "tests/support/mixed_records.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("strangers who played the same game on another day are not merged", "[merge]") {
  const Scratch scratch;
  scratch.write("a.csv", "Event,Date,Black,White,Moves\nCup,2026-01-01,Ash,Birch," + sample_game(1));
  scratch.write("b.csv", "Event,Date,Black,White,Moves\nOpen,2026-09-09,Elm,Yew," + sample_game(1));
  CHECK(split(scratch.out("flipbook merge a.csv b.csv")).size() == 2);
}

namespace {

/// A line of JSON. `fields` ends with a comma.
std::string record(const std::string& fields, const std::string& moves = sample_game(1)) {
  return '{' + fields + R"("moves":")" + moves + "\"}\n";
}

std::string merged(const std::string& earlier, const std::string& later, const std::string& columns = "moves") {
  const Scratch scratch;
  scratch.write("a.jsonl", earlier);
  scratch.write("b.jsonl", later);
  return scratch.run("flipbook merge a.jsonl b.jsonl | flipbook score --no-header --columns " + columns).out;
}

const std::string players = R"("black":"Ash","white":"Birch",)";

}  // namespace

TEST_CASE("another event, day, round or opponent makes another game", "[merge]") {
  const auto header = [](const char* event, const char* date, const char* round, const char* white) {
    return fmt::format(R"("black":"Ash","white":"{}","event":"{}","date":"{}","round":"{}","result":"38-26",)", white,
                       event, date, round);
  };
  for (const std::string& moves : {sample_game(1), std::string()}) {
    const std::string first = record(header("Cup", "2026-03-01", "1", "Birch"), moves);
    const auto count_with = [&](const std::string& other) { return split(merged(first, record(other, moves))).size(); };
    CHECK(count_with(header("Open", "2026-03-01", "1", "Birch")) == 2);
    CHECK(count_with(header("Cup", "2026-03-02", "1", "Birch")) == 2);
    CHECK(count_with(header("Cup", "2026-03-01", "2", "Birch")) == 2);
    CHECK(count_with(header("Cup", "2026-03-01", "1", "Elm")) == 2);
    CHECK(count_with(header("CUP", "2026", "Round 1", "birch")) == 1);
    CHECK(count_with(header("", "", "", "Birch")) == 1);
  }
  const auto count_of = [&](const std::string& first, const std::string& second) {
    return split(merged(record(first, ""), record(second, ""))).size();
  };
  CHECK(count_of(header("Cup", "2026", "1.1", "Birch"), header("Cup", "2026", "1.2", "Birch")) == 2);
  CHECK(count_of(header("Div 1 Group 2", "2026", "1", "Birch"), header("Div 2 Group 1", "2026", "1", "Birch")) == 2);
  CHECK(Scratch().out("sed s/900001/900009/ samples/tournament/results.ELO > b.ELO;"
                      "flipbook merge samples/tournament/results.ELO b.ELO | wc -l") == "9\n");
}

TEST_CASE("games that may be one are both kept, and named", "[merge]") {
  const Scratch scratch;
  scratch.write("a.jsonl", record(players + R"("round":"1",)"));
  scratch.write("b.jsonl", record(players + R"("round":"7",)"));
  const Ran ran = scratch.run("flipbook merge a.jsonl b.jsonl --conflicts c.tsv");
  CHECK(has(ran.err, "kept both games of 1 pair that may be one game, such as a.jsonl, game 1 and b.jsonl, game 1"));
  CHECK(has(scratch.read("c.tsv"), "doubt\ta.jsonl\t1\tb.jsonl\t1\tround\t1\t7"));
}

TEST_CASE("an edition that renames a player and an event throughout is followed", "[merge]") {
  const Scratch scratch;
  scratch.out("sed 's/Ash/Oak/; s/Autumn Cup/Fall Trophy/' samples/club.pgn >new.pgn");
  scratch.out("flipbook merge samples/club.pgn new.pgn -o all.pgn");
  CHECK(scratch.run("flipbook diff all.pgn new.pgn").code == 0);
  scratch.out("sed 's/ASH/OAK/; s/Tournament: .*/Tournament: Other/' samples/tournament/results.ELO >new.ELO");
  CHECK(
      scratch.out(
          "sed s/ASH/OAK/ samples/tournament/results.ELO | flipbook merge samples/tournament/results.ELO - | wc -l") ==
      "6\n");
  CHECK(scratch.out("sed s/OAK/ASH/ new.ELO | flipbook merge samples/tournament/results.ELO - | wc -l") == "6\n");
}

TEST_CASE("a fragment never replaces a whole game", "[merge]") {
  const std::string whole = record(players);
  const std::string fragment = record(players, sample_game(1).substr(0, 40));
  CHECK(merged(whole, fragment) == "60\n");
  CHECK(merged(fragment, whole) == "60\n");
}

TEST_CASE("what WTHOR made up or cut short overrules nothing, whichever comes first", "[merge]") {
  const Scratch scratch;
  const std::string fields = R"("black":"Maximilian Mountain-Ash","white":"Birch","date":"2026-03-01",)";
  scratch.write("a.jsonl", record(fields + R"("result":"white","ending":"resigned",)", sample_game(2).substr(0, 60)) +
                               record(fields + R"("result":"31-33","ending":"timeout",)") +
                               record(fields + R"("result":"black",)", sample_game(3).substr(0, 60)));
  scratch.out("flipbook convert a.jsonl --to wthor -o w/");
  CHECK(scratch.out("flipbook merge a.jsonl w") == scratch.read("a.jsonl"));
  CHECK(scratch.out("flipbook merge w a.jsonl") == scratch.read("a.jsonl"));
}

TEST_CASE("collections that share no game merge into their sum", "[merge]") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    Random random(seed);
    std::array<std::string, 3> parts;
    const std::vector<std::string> records = mixed_records(random, 90);
    for (const std::string& line : records) parts.at(pick(random, parts.size())) += line;
    const Scratch scratch;
    for (std::size_t i = 0; i < parts.size(); ++i) scratch.write(fmt::format("{}.jsonl", i), parts.at(i));
    INFO(seed);
    CHECK(scratch.out("flipbook merge -q 0.jsonl 1.jsonl 2.jsonl") ==
          scratch.out("flipbook select -q 0.jsonl 1.jsonl 2.jsonl"));
  }
}

TEST_CASE("the archive's odd and even games merge into the whole, and so do a year's results files", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  scratch.out("flipbook select $shared/data/wthor | awk '{ print >NR % 2 \".jsonl\" }'");
  CHECK(scratch.out("flipbook merge -q 0.jsonl 1.jsonl | wc -l") == "124106\n");
  scratch.out("tar xf $shared/data/elo/1977-2020.tar.xz 2018");
  CHECK(scratch.run("flipbook merge -q 2018/* | wc -l").out == "24762\n");
}

TEST_CASE("among many files, a game finds its copy, its correction and its renamed players", "[merge]") {
  const Scratch scratch;
  const std::string other = sample_game(2);
  const auto by = [](std::string_view black, std::string_view white, std::string_view event) {
    return fmt::format(R"("black":"{}","white":"{}","event":"{}","date":"2026",)", black, white, event);
  };
  // Enough to crowd the shelves of these moves and of this pair, with the games that matter in their midst.
  for (int file = 100; file < 300; ++file) {
    const std::string cup = fmt::format("Cup {}", file);
    scratch.write(fmt::format("{}.jsonl", file), record(by("Ash", "Birch", cup), other.substr(0, 24)) +
                                                     record(by(fmt::format("Elm {}", file), "Yew", cup), "f5d6"));
  }
  scratch.write("200a.jsonl", record(by("Oak", "Fir", "Open")) + record(by("Fir", "Oak", "Open"), sample_game(4)) +
                                  record(by("Oak", "Pine", "Open"), sample_game(3).substr(0, 60)));
  scratch.write("300.jsonl", record(R"("black":"Elm 200",)", "f5d6") + record(by("Ash", "Birch", "Cup 200"), other));
  scratch.write("301.jsonl", record(by("Teak", "Fir", "Open")) + record(by("Fir", "Teak", "Open"), sample_game(4)) +
                                 record(by("Teak", "Pine", "Open"), sample_game(3)));
  CHECK(has(scratch.run("flipbook merge *.jsonl -o all.csv").err, "wrote 403 games; 5 were read twice"));
  CHECK(scratch.out("flipbook select all.csv --player Teak --count") == "3\n");
  CHECK(scratch.out("flipbook score all.csv --event 'Cup 200' --player Ash --no-header --columns transcript") ==
        other + '\n');
}

TEST_CASE("two games of one pair that share a few moves are not taken for one and its correction", "[merge]") {
  const Scratch scratch;
  const std::string start = "Black,White,Date,Moves\nAsh,Birch,2025,";
  scratch.write("a.csv", start + "f5f4e3f6g4g3g6d6g5h5f7f3h4h3d3e6e7d7c3h6c4e8f2c5c8c6g8e1f1g1d2b4\n");
  scratch.write("b.csv", start + "f5d6c3d3c4b3c6b6d7e8c2d2c5b5b4c1a5a3a4a6e7e3d8c8e1d1b1f3c7e2b2a1\n");
  CHECK(scratch.out("flipbook merge a.csv b.csv -o all.csv --conflicts c.csv; wc -l <all.csv; wc -l <c.csv") ==
        "3\n1\n");
}
