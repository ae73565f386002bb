// The rules that other programs' readers hold our files to.

#include <fmt/format.h>

#include <regex>

#include "tests/support/shell.h"
#include "tests/support/snapshot.h"
#include "tests/support/transcripts.h"

namespace flipbook::test::for_programs_test {

/// It has passes, and ends 40-24.
constexpr std::string_view with_passes =
    "c4c3f5d6c2b3b4b5a4a2d7e6a3b2a5g5a1e3c6a6f4d3c5f3e2f6e7f1g7b1"
    "a7f2d1c7g3e8g6d2f8h3h5f7b8h4g4g8b6b7e1h6h8c1a8h7g1g2h2c8d8h1";

const std::string awkward_game = fmt::format(
    R"({{"black":"Ash [x]\\","white":"Bi\nrch","event":"Cup; a=b|c 5%","date":"Spring 1999","round":"2","comment":"{}",)"
    R"("black_rating":"high","black_clock":"1:00.5","white_clock":"5:00","theoretical":13,"theoretical_empties":24,)"
    R"("tags":[{{"name":"NOTE","value":"x"}}],"moves":"{}","notes":[{{"move":1,"evaluation":"1.5"}},)"
    R"({{"move":2,"evaluation":"-2.5","seconds":"slow","comment":"a]b"}},{{"move":4,"evaluation":"+3"}}]}})",
    std::string(700, 'z'), with_passes);

std::string written_as(const std::string& format, const std::string& game = awkward_game) {
  return Scratch().out("flipbook convert --to " + format, game);
}

TEST_CASE("GGF has only NBoard's properties, on one line, short and without escapes", "[programs]") {
  const std::string ggf = written_as("ggf --lossless");
  REQUIRE(ggf.find('\n') == ggf.size() - 1);
  for (std::string_view rest = std::string_view(ggf).substr(2); rest != ";)\n";) {
    const std::string_view name = take_until(rest, '[');
    REQUIRE(is_one_of(name, {"GM", "PC", "DT", "PB", "PW", "TW", "TY", "BO", "B", "W", "RE", "CO"}));
    CHECK(take_until(rest, ']').size() <= 255);
  }
  CHECK(has(ggf, "PB[Ash (x)/]"));
  CHECK(written_as("jsonl", ggf).starts_with(written_as("jsonl").substr(0, 100)));
  CHECK(read_snapshots(ggf).at(0).values == read_snapshots(awkward_game).at(0).values);
}

TEST_CASE("a start of its own is a random one to GRhino, and no variant to us", "[programs]") {
  const std::string ggf = written_as("ggf", std::string(27, '-') + "OX------XXX" + std::string(26, '-') + " O; d6");
  CHECK(has(ggf, "TY[8r5]"));
  CHECK(!has(written_as("jsonl", ggf), "variant"));
}

TEST_CASE("SGF has no pass, no long or clashing name, an ISO date and values for Black", "[programs]") {
  const std::string sgf = written_as("sgf --lossless");
  CHECK(!std::regex_search(sgf, std::regex(R"(\[(PA|pass)?\]|\](TE|CB|CW|[A-Z]{3,})\[)")));
  CHECK(has(sgf, "DT[1999]"));
  CHECK(has(sgf, ";B[c4]V[1.5];W[c3]V[2.5]"));
  CHECK(read_snapshots(sgf).at(0).values == read_snapshots(awkward_game).at(0).values);
}

TEST_CASE("the first release's GGF and SGF keep their meaning", "[programs]") {
  const std::string fields = R"("theoretical":13,"theoretical_empties":24)";
  CHECK(has(written_as("jsonl", "(;GM[Othello]PB[a\\]b]EV[Cup]TS[13]TE[24]B[f5]C[good];)"),
            R"("a]b","event":"Cup",)" + fields));
  const std::string old = written_as("jsonl", "(;FF[4]GM[2]CA[UTF-8]SZ[8]CB[5:00]TS[13]TE[24]PL[B];B[f5];W[d6]V[2])");
  CHECK(has(old, R"("black_clock":"5:00",)" + fields));
  CHECK(has(old, R"("evaluation":"2")"));
  CHECK(has(written_as("jsonl", "(;GM[2]FF[4];B[f5];W[d6]V[2])"), R"("evaluation":"-2")"));
}

TEST_CASE("PGN has dashes for a pass, and every move on a numbered line without a bracket", "[programs]") {
  const std::string pgn = written_as("pgn");
  CHECK(has(pgn, " -- "));
  CHECK(has(pgn, R"([TheoreticalScore "13-51"])"));
  std::string seen;
  const std::regex square("[a-h][1-8]");
  for (const std::string& line : split(pgn)) {
    if (has(line, "[") || !has(line, ".")) continue;
    for (std::sregex_iterator move(line.begin(), line.end(), square), end; move != end; ++move) seen += move->str();
  }
  CHECK(seen == with_passes);
}

TEST_CASE("WTHOR's scores go from 0 to 64, and an unsolved file says so by its depth", "[programs][wthor]") {
  const Scratch scratch;
  const Ran ran = scratch.run("flipbook convert -o a.wtb", R"({"date":"2020","result":"40-24","moves":"f5d6"})");
  CHECK(has(ran.err, "Cassio refuses"));
  std::string file = scratch.read("a.wtb");
  CHECK(std::tuple(file.at(14), file.at(22), file.at(23)) == std::tuple(1, 40, 40));
  CHECK(!has(scratch.run("flipbook convert a.wtb -o club2020.wtb").err, "Cassio"));
  // So version 2 of the format wrote a game without a result.
  scratch.write("a.wtb", file.replace(22, 2, "\x20\x21"));
  CHECK(scratch.out("flipbook convert a.wtb --to jsonl") == "{\"date\":\"2020\",\"moves\":\"f5d6\"}\n");
  scratch.out("flipbook convert a.wtb -o a.wtb");
  CHECK(scratch.read("a.wtb") == file);
}

TEST_CASE("forfeits, byes, time losses and wins at 32-32 survive each format", "[programs]") {
  const std::string games = fmt::format(
      R"({{"black":"Ash","white":"Elm","result":"0-64","ending":"forfeit","moves":""}}
{{"black":"Hazel","result":"40-24","ending":"bye","moves":""}}
{{"black":"Ash","white":"Elm","result":"31-33","ending":"timeout","moves":"{}"}}
{{"black":"Ash","white":"Elm","result":"white","ending":"tiebreak","moves":"f5d6"}}
{{"black":"Ash","white":"Elm","listed":true,"result":"35-29","moves":""}}
)",
      with_passes);
  const Scratch scratch;
  const std::string score = "flipbook score --columns black,white,status,ending,winner";
  for (const std::string format : {"pgn", "sgf", "ggf", "xml", "jsonl"}) {
    INFO(format);
    CHECK(scratch.out("flipbook convert --lossless --to " + format + " | " + score, games) ==
          scratch.out(score, games));
  }
  const Ran ran = scratch.run("flipbook convert --to wthor -o d/", games);
  CHECK(ran.code == 0);
  CHECK(has(ran.err, "left out 3"));
  CHECK(has(ran.err, "if it was played out, for 2"));
  CHECK(scratch.run("flipbook select d --count").out == "2\n");
  CHECK(reading_of("[Black \"BYE\"]\n[White \"Elm\"]\n[Result \"24-40\"]\n24-40") == "Elm||40-24 bye|ok|0\n");
}

TEST_CASE("another format's game in the same stream is an error", "[programs]") {
  const std::string game = fmt::format(R"({{"black":"Ash","moves":"{}"}})", wipeout);
  std::vector<std::string> others{"44 29 20 45 38\n", "{\n  \"moves\": [44, 29]\n}\n"};
  for (const std::string format : {"pgn", "sgf", "ggf", "xml", "jsonl", "obf", "jsonl-tokens"})
    others.push_back(written_as(format, game));
  for (std::size_t first = 2; first < 7; ++first) {
    for (const std::string& second : others) {
      INFO(others[first] << second);
      CHECK(read_snapshots(others[first] + second).size() >= 2);
    }
  }
}

}  // namespace flipbook::test::for_programs_test
