// Positions, one on each line: 64 squares, the side to move, and perhaps the value of each move.

#include "core/base/text.h"
#include "formats/records/format.h"
#include "formats/records/syntax/line_reader.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::obf_records {
namespace {

constexpr std::string_view values_tag = "values";

/// "G8:+18; H1:+12;"
bool are_values(std::string_view text) {
  while (!text.empty()) {
    std::string_view pair = trim(take_until(text, ';'));
    const std::string_view move = trim(take_until(pair, ':'));
    if (!move.empty() && (!parse_margin(trim(pair)) || (!parse_square(move) && !is_one_of(move, {"pa", "ps", "pass"}))))
      return false;
  }
  return true;
}

void read_position(std::string_view line, RecordBuilder& builder) {
  std::string_view rest = line;
  read_start(NarrowText(take_until(rest, ';')).text(), line.data(), builder);
  rest = trim(rest);
  if (!are_values(rest) && find_moves(rest).is_game && !contains(rest, ':')) {
    read_move_field(rest, builder);
  } else if (!rest.empty()) {
    are_values(rest) ? builder.add_tag(values_tag, rest) : builder.add_game_comment(trim(rest, "%"));
  }
}

/// A move list can start from a position too, so no line may have moves.
std::size_t recognise(const Head& head) {
  std::size_t first = std::string_view::npos;
  for (std::string_view text = head.bytes; !text.empty();) {
    const std::string_view line = take_until(text, '\n');
    std::string_view rest = line;
    const bool is_position = Board::parse(take_until(rest, ';')).has_value();
    if (is_remark(trim(line))) continue;
    if (is_position ? !contains(rest, ':') && find_moves(rest).is_game
                    : !contains(line, ';') && find_moves(line).is_game)
      return std::string_view::npos;
    if (is_position) first = std::min(first, static_cast<std::size_t>(line.data() - head.bytes.data()));
  }
  return first;
}

Aspects write(const Game& game, Buffer& out) {
  const Record& record = game.record;
  const auto tags = record.details->tags;
  const bool has_values = record.moves.empty() && tags.size() == 1 && tags[0].name == values_tag &&
                          are_values(tags[0].value) && !contains(tags[0].value, '\n');
  out << (record.moves.empty() ? record.start() : board_after(game, game.verdict.moves)).text() << ';';
  if (has_values) out << ' ' << tags[0].value;
  out << '\n';
  Aspects lost;
  lost.add(Aspect::tags, !tags.empty() && !has_values);
  return lost;
}

}  // namespace
}  // namespace flipbook::obf_records

constinit const flipbook::Format flipbook::obf_format{
    .name = "obf",
    .description = "positions; a game gives its last one",
    .extensions = "obf",
    .holds = {{}, {Aspect::tags}},
    .recognise = obf_records::recognise,
    .open = open_reader<LineReader<obf_records::read_position>>,
    .write = obf_records::write,
};
