// The Internet Othello Server's archives: 805000000 e Ash 35 ( 15 0 2) Birch 29 ( 15 0 2) +65-46+33… +0

#include <fmt/format.h>

#include "core/base/per_thread.h"
#include "formats/encoding/escape.h"
#include "formats/records/format.h"
#include "formats/records/syntax/foreign_records.h"
#include "formats/records/syntax/line_reader.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::ios_records {
namespace {

/// From minutes, seconds added at each move, and minutes of grace. Empty if they are not all there.
void spell_clock(std::string_view numbers, std::string& clock) {
  const auto next_number = [&] { return parse_integer(take_until(numbers = trim_front(numbers), ' ')); };
  const auto [minutes, added, grace] = std::array{next_number(), next_number(), next_number()};
  clock = minutes && added && grace ? fmt::format("{:02}:00/{:02}/{:02}:00", *minutes, *added, *grace) : "";
}

/// Removes a name, a count and a clock, and returns the count.
std::optional<int> take_player(Colour side, std::string_view& line, RecordBuilder& builder) {
  const std::string_view named = trim(take_until(line, '('));
  const std::string_view clock = take_until(line, ')');
  const std::size_t gap = named.rfind(' ');
  if (gap == std::string_view::npos) return std::nullopt;
  builder.set(side == Colour::black ? Field::black : Field::white, named.substr(0, gap));
  FLIPBOOK_PER_THREAD(clocks, TextMemo<std::string>);
  builder.set(side == Colour::black ? Field::black_clock : Field::white_clock,
              builder.keep(clocks.recall(clock, spell_clock).value));
  const auto count = parse_integer(named.substr(gap + 1));
  return count >= 0 && count <= 64 ? count : std::nullopt;
}

void read_game(std::string_view line, RecordBuilder& builder) {
  const char* start = line.data();
  if (!is_ios_line(line))
    return builder.fail(Fault::syntax, start, "a line of IOS starts with the time, e, r or t, and the players");
  builder.set(Field::date, take_until(line, ' '));
  const char ending = take_until(line, ' ')[0];
  const auto black = take_player(Colour::black, line, builder);
  const auto white = take_player(Colour::white, line, builder);
  if (!black || !white) return builder.fail(Fault::syntax, start, "each player needs a name, discs and a clock");
  builder.result() = Result::of(Score{*black, *white});
  builder.result().ending = ending == 'r' ? Ending::resigned : ending == 't' ? Ending::timed_out : Ending::played_out;
  constexpr std::size_t move_bytes = 3;
  for (; (line = trim_front(line)) != "+0"; line.remove_prefix(move_bytes)) {
    if (line.size() < move_bytes)
      return builder.fail(Fault::truncated, start, "the game is cut short: it has no closing +0");
    if (!contains("+-", line[0]) || !is_digit(line[1]) || !is_digit(line[2]))
      return builder.fail(Fault::syntax, line.data(), quoted_briefly(line) + " is not a move such as +65");
    builder.add_move(line[0] == '+' ? Colour::black : Colour::white, Square::at(line[1] - '1', line[2] - '1'),
                     line.data());
  }
}

std::size_t recognise(const Head& head) {
  for (std::string_view text = head.bytes; !text.empty();) {
    const std::string_view line = take_until(text, '\n');
    if (is_ios_line(trim(line))) return static_cast<std::size_t>(line.data() - head.bytes.data());
  }
  return std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::ios_records

constinit const flipbook::Format flipbook::ios_format{
    .name = "ios",
    .description = "the Internet Othello Server's archives",
    .holds = {{Field::black, Field::white, Field::date, Field::black_clock, Field::white_clock},
              {Aspect::result, Aspect::ending, Aspect::moves}},
    .recognise = ios_records::recognise,
    .open = open_reader<LineReader<ios_records::read_game>>,
};
