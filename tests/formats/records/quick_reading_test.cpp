// The readers' quick ways, against the plain ones that they take when the place of each move is wanted.

#include "formats/records/format.h"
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
