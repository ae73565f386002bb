// What other programs write.

#include <fmt/format.h>

#include "formats/records/syntax/numbered_squares.h"
#include "tests/support/shell.h"
#include "tests/support/snapshot.h"
#include "tests/support/transcripts.h"

namespace flipbook::test::from_programs_test {

/// The wipe-out e6f4e3f6g5d6e7f5c5.
const std::string squares = "44,29,20,45,38,43,52,37,34";
const std::string tokens = "41,28,21,42,35,40,49,34,33";
const std::string whole = "|||ok|9\n";
const std::string malformed = "|||malformed|0\n";

std::string npy_file(std::string_view type, std::string_view order, std::string_view shape, const std::string& data) {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, order, shape);
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST_CASE("numbers are squares or tokens by their first move, whatever pads or surrounds them", "[numbers]") {
  for (const std::string& line :
       {squares, tokens, '[' + squares + ']', squares + ",64,64", squares + ",0,0,0", squares + ",-100", tokens + ",0",
        squares + ",,,", std::string("4.4e+01 29.0 20 45 38 43 52 37 34")}) {
    INFO(line);
    CHECK(reading_of(line + '\n' + line + '\n') == whole + whole);
  }
  CHECK(reading_of(",0,1,2,3,4,5,6,7,8\n0," + squares + "\n1," + squares) == whole + whole);
  CHECK(reading_of("id,m1,m2,m3,m4,m5,m6,m7,m8,m9,winner\n7," + squares + ",-1") == "||white|mismatch|9\n");
  CHECK(reading_of(squares + "\n12,13\n" + squares) == whole + "|||illegal|0\n" + whole);
  CHECK(reading_of("about " + squares + '\n' + squares) == malformed + whole);
  CHECK(reading_of(R"("44","29","20","45")") == "|||unfinished|4\n");
  CHECK(!is_numbered_game("37 38 39 40 41"));
}

TEST_CASE("games come back from numbers as they were", "[numbers]") {
  const Scratch scratch;
  for (const std::string format : {"npy", "npy-tokens", "jsonl-squares", "jsonl-tokens"}) {
    CHECK(scratch.out("flipbook convert samples/club.pgn --to " + format + " | flipbook convert") ==
          scratch.out("flipbook convert samples/club.pgn"));
  }
  CHECK(scratch.out("flipbook convert --to jsonl-tokens", wipeout) == "{\"moves\":[" + tokens + "]}\n");
  scratch.out("flipbook convert -o a.npy", wipeout);
  CHECK(has(scratch.read("a.npy"), "1, 60), }"));
  CHECK(scratch.read("a.npy").ends_with('\x22' + std::string(51, '\xff')));
}

TEST_CASE(".npy is read in any order of bytes and of axes, and refused with the reason", "[numbers]") {
  const std::string two = "|||unfinished|2\n";
  CHECK(reading_of(npy_file(">i2", "False", "1, 3", std::string("\0\x25\0\x2b\xff\xff", 6))) == two);
  CHECK(reading_of(npy_file("|u1", "True", "2, 2", "\x25\x2c\x2b\x1d")) == two + two);
  CHECK(reading_of(npy_file("|i1", "False", "2, 2", "\x25\x2b\x25")) == two + malformed);
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook score", npy_file("<f4", "False", "2, 8, 8", "")).err, "holds no games"));
  CHECK(has(scratch.run("flipbook score", npy_file("|O", "False", "2,", "")).err, "allow_pickle"));
  CHECK(has(scratch.run("flipbook score", std::string("\x80\4\x95\x10\0\0\0\0\0\0\0].", 13)).err, "pickle.load"));
}

TEST_CASE("JSON's games are found in any wrapping, however the file is cut", "[jsonl]") {
  const std::string game = R"({"moves":[)" + squares + "]}";
  for (const std::string& file :
       {fmt::format("[{0},{0}]", game),
        fmt::format(R"({{"n":2,"meta":{{"a":[1,2]}},"games":[{0},{0}],"end":"x"}})", game),
        fmt::format("{{\n \"data\": {{\"train\": [\n  {0}\n ],\n \"test\": [\n  {0}\n ]}}\n}}\n", game),
        fmt::format(R"({{"a":{0},"b":{0}}})", game), fmt::format("[[{0}],\n[{0}]]", squares),
        fmt::format(R"({{"games":[[{0}],[{0}]]}})", tokens), fmt::format(R"(["{0}","{0}"])", wipeout)}) {
    INFO(file);
    CHECK(reading_of(file) == whole + whole);
    CHECK((read_snapshots(file, nullptr, 16) == read_snapshots(file)));
  }
}

TEST_CASE("JSON's moves, names and scores come in arrays and objects", "[jsonl]") {
  for (const char* moves :
       {R"(["f5","D6"])", "[[4,5],[5,3]]", "[[5,6],[6,4]]", R"([{"row":4,"col":5},{"move":"d6"}])", R"("37 43")"})
    CHECK(reading_of(fmt::format(R"({{"moves":{}}})", moves)) == "|||unfinished|2\n");
  for (const char* rest : {R"("players":["Ash","Elm"],"score":[20,44])",
                           R"("players":[{"name":"Elm","color":"white","score":44},{"name":"Ash","score":20}])",
                           R"("black":{"name":"Ash"},"whitePlayer":"Elm","result":{"black":20,"white":44})"})
    CHECK(reading_of(fmt::format(R"({{"moves":[{}],{}}})", squares, rest)) == "Ash|Elm|20-44|mismatch|9\n");
}

TEST_CASE("a value that should hold moves or a score, and yields none, is an error", "[formats]") {
  for (const char* file : {R"({"moves":null})", R"({"moves":[null]})", R"({"moves":{"a":1}})", R"({"moves":[true]})",
                           R"({"moves":"1."})", R"({"moves":"","score":{"us":3}})", R"({"moves":"","score":"big"})",
                           "[Event \"x\"]\n37 43 18 *", "<game><moves>1. 2.</moves></game>"}) {
    INFO(file);
    CHECK(reading_of(file) == malformed);
  }
}

TEST_CASE("Othello Quest's results are by the side to move, and its score is checked", "[jsonl]") {
  const auto quest = [](std::string_view type, std::string_view opening, std::string_view entries) {
    return reading_of(fmt::format(
        R"({{"gtype":"{}","players":[{{"name":"Ash"}},{{"name":"Elm"}}],"position":{{"startPos":"{}","moves":[{}]}}}})",
        type, opening, entries));
  };
  CHECK(quest("reversi", "", R"({"m":"f5","t":900},{"s":"LOSE:RESIGN"})") == "Ash|Elm|black resigned|ok|1\n");
  CHECK(quest("reversi1", "f5", R"({"m":"d6"},{"s":"LOSE:TIMEUP"})") == "Ash|Elm|white timeout|ok|2\n");
  CHECK(quest("reversi", wipeout.substr(0, 16), R"({"m":"c5","s":"SCORE:-13"})") == "Ash|Elm|+13|ok|9\n");
  CHECK(quest("reversi", wipeout.substr(0, 16), R"({"m":"c5","s":"SCORE:11"})") == "Ash|Elm|+11|mismatch|9\n");
  CHECK(has(quest("shogi", "", ""), "malformed"));
}

TEST_CASE("Egaroucid's positions are put in order, and must follow from one another", "[jsonl]") {
  const auto saved = [](int policy) {
    return reading_of(fmt::format(
        R"({{"5":{{"board_player":68719476736,"board_opponent":34829500416,"player":1,"policy":{}}},"black_player":"Ash",)"
        R"("4":{{"board_player":34628173824,"board_opponent":68853694464,"player":0,"policy":-1}},"black_discs":-1}})",
        policy));
  };
  CHECK(saved(26) == "Ash|||unfinished|1\n");
  CHECK(has(saved(19), "malformed"));
}

TEST_CASE("boards are read as programs print them", "[board]") {
  const std::string board = std::string(27, '-') + "OX------XXX" + std::string(26, '-');
  std::string diagram = "  A B C D E F G H\n";
  for (std::size_t row = 0; row < 8; ++row)
    diagram += fmt::format("{0} {1} {0}\n", row + 1, fmt::join(board.substr(8 * row, 8), " "));
  const Scratch scratch;
  for (const std::string& file :
       {"[8 " + board + " O]\n", board + "\nWhite to move\nBy a program\n", diagram, "O to move\n" + diagram}) {
    INFO(file);
    CHECK(scratch.out("flipbook convert --to obf", file + file) == fmt::format("{0} O;\n{0} O;\n", board));
  }
  CHECK(scratch.out("flipbook convert --to obf", board + " -12\n") == board + " X;\n");
  CHECK(read_snapshots(diagram).at(0).faults.at(0) == Fault::bad_value);
  CHECK(reading_of(diagram + "White to move\nd6c3d3c4\n") == "|||unfinished|4\n");
  CHECK(has(reading_of(board + " 6\n" + board.substr(1) + " 6\n"), "malformed"));
}

TEST_CASE("a program's boards may include the start, which alone is a blank score sheet", "[board]") {
  const std::string start = std::string(27, '-') + "OX------XO" + std::string(27, '-');
  const std::string next = std::string(27, '-') + "OX------XXX" + std::string(26, '-');
  const bool has_labels = GENERATE(false, true);
  const auto diagram = [&](const std::string& board) {
    std::string text = has_labels ? "  A B C D E F G H\n" : "";
    for (std::size_t row = 0; row < 8; ++row) {
      const std::string squares = board.substr(8 * row, 8);
      text += has_labels ? fmt::format("{} {}\n", row + 1, fmt::join(squares, " ")) : squares + '\n';
    }
    return text;
  };
  const std::string first = diagram(start) + "Black to move\n\n";
  const std::string second = diagram(next) + "White to move\n\n";
  const Scratch scratch;
  CHECK(scratch.out("flipbook convert --to obf", first) == start + " X;\n");
  CHECK(scratch.out("flipbook convert --to obf", first + second) == start + " X;\n" + next + " O;\n");
  CHECK(scratch.out("flipbook convert --to obf", second + first) == next + " O;\n" + start + " X;\n");
  const std::string blank_sheet = scratch.out("flipbook convert --to grid -m ''");
  CHECK(reading_of(blank_sheet + blank_sheet) == "|||unfinished|0\n|||unfinished|0\n");
}

TEST_CASE("IOS, WZebra, older SGF and Cassio's padding are read", "[formats]") {
  const std::string ios = "805000000 r Ash       0 ( 15   0   2) Elm      64 ( 15   0   2) +65-46+33";
  CHECK(reading_of(ios + " +0\n" + ios + '\n') == "Ash|Elm|0-64 resigned|ok|3\nAsh|Elm|0-64 resigned|malformed|3\n");
  std::string wzebra = "WZebra Revision 1.5";
  wzebra.resize(1356 + 3 * 233);
  wzebra[1360] = 56;
  wzebra[1360 + 233] = 64;
  CHECK(reading_of(wzebra) == "|||unfinished|2\n");
  CHECK(has(reading_of(wzebra.substr(0, 1600)), "malformed"));
  CHECK(reading_of("(;GaMe[2]PlayerBlack[Ash];Black[fe];White[df])") == "Ash|||unfinished|2\n");
  CHECK(reading_of("[Event \"x\"]\n1. F5 --\n2. -- --\n*") == "|||unfinished|1\n");
}

}  // namespace flipbook::test::from_programs_test
