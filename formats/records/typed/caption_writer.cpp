#include <fmt/format.h>

#include "core/text.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/typed/move_line.h"

namespace flipbook {
namespace {

/// Writes a line such as "Black: Ash", made plainer if it would not read back as it was.
void write_caption_line(std::string_view label, std::string_view Caption::*part, std::string_view value, Buffer& out,
                        Aspects& lost) {
  if (value.empty()) return;
  std::string line = fmt::format("{} {}", label, value);
  const auto reads_back = [&] {
    const NarrowText narrow(line);
    return !contains(line, '\n') && !MoveLine(line).is_game() &&
           narrow.original(parse_caption(narrow.text()).*part) == value;
  };
  if (!reads_back()) {
    const std::string_view troublesome = part == &Caption::rest ? "\n" : "\n\t:=,;|";
    std::replace_if(
        line.begin() + static_cast<std::ptrdiff_t>(label.size()), line.end(),
        [&](char c) { return contains(troublesome, c); }, ' ');
    lost.add(Aspect::spelling);
    if (MoveLine(line).is_game()) line.insert(0, "# ");
  }
  out << line << '\n';
}

}  // namespace

Aspects write_captions(const Game& game, Buffer& out) {
  const Record& record = game.record;
  Aspects lost;
  const auto name = [&](Field side) { return record[side].empty() ? "?" : record[side]; };
  write_caption_line("#", &Caption::rest, record[Field::comment], out, lost);
  // Without this line, the game would take the event, the date and the round of the one before it.
  write_caption_line("Event:", &Caption::event, name(Field::event), out, lost);
  write_caption_line("Site:", &Caption::site, record[Field::site], out, lost);
  write_caption_line("Date:", &Caption::date, date_text(record, '-'), out, lost);
  write_caption_line("Round:", &Caption::round, record[Field::round], out, lost);
  write_caption_line("Black:", &Caption::black, name(Field::black), out, lost);
  write_caption_line("White:", &Caption::white, name(Field::white), out, lost);
  const bool is_rescored = record.details->anti || record.details->komi != Margin{};
  const Result result = is_rescored || game.verdict.status == Status::ok ? result_as_score(game) : record.result;
  lost.add(Aspect::exact_result, !states_result(game, result));
  out << "Result: " << (result_text(result).empty() ? "?" : result_text(result)) << '\n';
  return lost;
}

}  // namespace flipbook
