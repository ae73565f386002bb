// The readers' quick ways, against the plain ones that they take when the place of each move is wanted.

#include "core/base/unicode.h"
#include "formats/records/captions/clauses.h"
#include "formats/records/format.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/regular_list.h"
#include "formats/records/syntax/text_memo.h"
#include "formats/system/byte_vector.h"
#include "tests/support/shell.h"

using namespace flipbook;

namespace {

/// The moves of each record, and whether it is malformed.
std::string moves_read(const Reader& reader, std::string_view text, bool wants_places) {
  std::vector<const char*> places;
  Batch batch;
  if (wants_places) batch.move_places = &places;
  reader.parse({.bytes = text}, batch);
  std::string moves;
  for (const Record& record : batch.records) {
    for (const Square move : record.moves) moves += std::to_string(move.code()) + ' ';
    moves += record.details->malformed ? "malformed\n" : "\n";
  }
  return moves;
}

}  // namespace

TEST_CASE("the quick way reads the same moves as the plain one, whatever byte is changed", "[ggf][sgf][pgn]") {
  const std::vector<std::pair<const Format*, std::string>> games{
      {&ggf_format, "(;GM[Othello]B[f5]W[D6]B[a1]W[h8]B[c4];)\n"},
      {&ggf_format, "(;TY[10]B[f5]W[D6]B[a1]W[h8]B[c4]W[j10]B[a9]W[c4];)\n"},
      {&sgf_format, "(;GM[2];B[f5];W[D6];B[a1];W[h8];B[c4])\n"},
      {&pgn_format, "[Black \"Ash\"]\n9. f5 D6 10. a1 h8\n11. c4 f4 *\n"}};
  for (const auto& [format, game] : games) {
    const auto reader = format->open({.head = {.bytes = game}});
    REQUIRE(moves_read(*reader, game, false).starts_with("69 83 0 119 50 "));
    for (std::size_t place = 0; place < game.size(); ++place) {
      std::string changed = game;
      for (int byte = 0; byte < 256; ++byte) {
        changed[place] = static_cast<char>(byte);
        CAPTURE(changed);
        REQUIRE(moves_read(*reader, changed, false) == moves_read(*reader, changed, true));
      }
    }
  }
}

TEST_CASE("a regular list ends where its squares or its separators do, whatever byte is changed", "[text]") {
  for (const std::string separator : {"", " ", "-", ", "}) {
    std::string list;
    for (int index = 0; index < 21; ++index) list += to_string(Square::from_index(3 * index)) + separator;
    const std::size_t step = 2 + separator.size();
    for (std::size_t place = step; place < list.size(); ++place) {
      for (const char byte : {'A', 'h', 'i', '`', '0', '1', '8', '9', ' ', ',', '\n', '\xe1'}) {
        std::string text = list;
        text[place] = byte;
        std::vector<Square> expected;
        for (std::size_t at = 0; at + 2 <= text.size(); at += step) {
          const std::optional<Square> square = parse_square(text.substr(at, 2));
          if (!square || !square->within(8) || is_digit(text[at + 2])) break;
          expected.push_back(*square);
          if (text.substr(at + 2, separator.size()) != separator) break;
        }
        if (expected.size() < RegularList::fewest_squares) expected.clear();
        const RegularList found(text);
        std::vector<Square> squares(found.size());
        found.copy_to(squares.data());
        CAPTURE(text);
        REQUIRE(squares == expected);
      }
    }
  }
}

TEST_CASE("a long list ends before a word that only starts as a square does", "[text]") {
  const MoveRun run = find_moves("f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 g1ck v Elm");
  CHECK(run.moves == "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7");
  CHECK(run.squares == 10);
}

TEST_CASE("a memo gives each text its own value, however often it grows and forgets", "[text]") {
  TextMemo<std::string, 64> memo;
  for (std::size_t round = 0; round < 3000; ++round) {
    const std::string text = std::string(round % 7 * 100, 'x') + std::to_string(round % 101);
    REQUIRE(memo.recall(text, [](std::string_view copy, std::string& value) { value = copy; }).value == text);
  }
}

TEST_CASE("a remembered caption points into its own line, and a remembered shape takes each line's words", "[typed]") {
  for (const std::string line : {"Ash Won 35-29 Elm", "Ash Won 35-29 Elm", "Oak Won 40-24 Yew"}) {
    const typed::Caption caption = typed::parse_caption(line);
    REQUIRE(caption.players.size() == 2);
    CHECK(caption.players[0].name.data() == line.data());
    CHECK(caption.players[1].name == line.substr(14));
  }
  // Its words are of the same sorts, but this one is no part of a name.
  CHECK(typed::parse_caption("Oak won 40-24 Yew").players.empty());
}

TEST_CASE("typed files are cut into blocks between their records", "[typed]") {
  const std::string sheet =
      "1 . . . . . . . .\n2 . . . . . . . .\n3 . . 3 4 . . . .\n4 . . 5 O X 6 . .\n"
      "5 . . 7 X O 1 . .\n6 . . . 2 . . . .\n7 . . . . . . . .\n8 . . . . . . . .\n";
  const std::vector<std::pair<const Format*, std::string>> games{
      {&grid_format, "Ash v Elm\n" + sheet + "\n"},
      {&grid_format, sheet + "Ash v Elm\n\n"},
      {&text_format, "f5d6c3d3c4f4\nAsh v Elm\n\n"},
      {&text_format, "Ash v Elm\nf5 d6 c3\nd3 c4 f4\nc5 b3 c2\n\n"}};
  for (const auto& [format, game] : games) {
    std::string text;
    while (text.size() < 6000) text += game;
    const auto reader = format->open({.head = {.bytes = text}});
    for (std::size_t size = text.size() - game.size(); size < text.size(); size += 5) {
      const std::size_t whole = reader->whole_records(std::string_view(text).substr(0, size));
      CAPTURE(game, size);
      CHECK(whole + 4 * game.size() > size);
      // Only the blank line may be left over.
      CHECK(whole % game.size() == game.size() - 1);
    }
  }
}

TEST_CASE("length_after and count_lines agree with the library at any length", "[text]") {
  for (std::size_t size = 0; size < 300; size += size < 40 ? 1 : 13) {
    for (std::size_t place = 0; place < size; ++place) {
      const std::string text = std::string(place, '\n') + std::string(size - place, 'x');
      REQUIRE(length_after<'\n'>(text) == size - place);
      REQUIRE(count_lines(text) == place);
      REQUIRE(are_equal(text, std::string(size, 'x')) == (place == 0));
    }
  }
}

TEST_CASE("length_before finds the first wanted byte at any place", "[text]") {
  for (std::size_t size = 0; size < 40; ++size) {
    CHECK(length_before<']', '\\'>(std::string(size, 'x')) == size);
    for (std::size_t place = 0; place < size; ++place) {
      std::string text = std::string(place, 'x') + std::string(size - place, ']');
      text[place] = '\\';
      CHECK(length_before<']', '\\'>(text) == place);
    }
  }
}

TEST_CASE("a table is cut where its rows end, however its quotes lie", "[csv]") {
  constexpr std::string_view symbols = "\",\n a";
  constexpr std::size_t length = 7;
  std::size_t others = 0;
  for (std::size_t number = 0; number < 78'125; ++number) {
    std::string text;
    for (std::size_t rest = number; text.size() < length; rest /= symbols.size())
      text += symbols[rest % symbols.size()];
    text += "\na\",\n";
    CsvRow row;
    std::string_view rest = text;
    do {
      row.take(rest, ',');
    } while (!row.may_go_on);
    others += whole_rows(text, ',').size() == static_cast<std::size_t>(row.text.data() - text.data()) ? 0 : 1;
  }
  CHECK(others == 0);
}

TEST_CASE("every character is read as it was written, and no other bytes make one", "[text]") {
  std::size_t others = 0;
  for (char32_t character = 0x80; character <= 0xffff; ++character) {
    if (character >= 0xd800 && character <= 0xdfff) continue;
    std::string text;
    append_utf8(text, character);
    std::string_view rest = text;
    others += take_character(rest) == character && rest.empty() ? 0 : 1;
  }
  CHECK(others == 0);
  for (const std::string_view bytes : {"\xc1\x81", "\xc3", "\xc3z", "\xe0\x80\x80", "\xe2\x97", "\xed\xa0\x80"}) {
    CHECK(character_length(bytes) == 0);
    CHECK_FALSE(is_utf8("a long plain start " + std::string(bytes)));
  }
}
