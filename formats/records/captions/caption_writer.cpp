#include "formats/records/captions/caption_writer.h"

#include <fmt/format.h>

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/clauses.h"
#include "formats/records/captions/move_line.h"
#include "formats/records/syntax/text_memo.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::typed {
namespace {

bool reads_back(std::string_view line, Field field, std::string_view value) {
  const NarrowText narrow(line);
  // A control character is replaced on its way out.
  if (printable(line) != line || (may_be_game(line) && MoveLine(line).is_game())) return false;
  const Caption caption = parse_caption(narrow.text());
  const std::string_view read = field == Field::comment ? caption.remark
                                : field > Field::white  ? caption.field(field)
                                : caption.has_names()   ? caption.players[0].name
                                                        : "";
  return narrow.original(read) == value && caption.statements.empty() &&
         (field > Field::white || !is_digit(value.back()));
}

/// Writes a line such as "Black: Ash", in quotes or made plainer if it would not read back as it was.
void write_caption_line(std::string_view label, Field field, std::string_view value, Buffer& out, Aspects& lost) {
  if (value.empty()) return;
  // The label shows the field, so the line alone decides.
  FLIPBOOK_PER_THREAD(is_plain, TextMemo<bool>);
  const std::size_t start = out.size();
  out << label << ' ' << value;
  const auto try_line = [&](std::string_view line, bool& plain) {
    plain = value == "?" || reads_back(line, field, value);
  };
  if (is_plain.recall(out.view().substr(start), try_line).value) return void(out << '\n');
  out.truncate(start);
  std::string line =
      field == Field::comment ? fmt::format("{} {}", label, value) : fmt::format("{} \"{}\"", label, value);
  lost.add(Aspect::spelling, !reads_back(line, field, value));
  std::replace(line.begin(), line.end(), '\n', ' ');
  if (MoveLine(line).is_game()) line.insert(0, "# ");
  out << line << '\n';
}

std::string_view or_unknown(std::string_view value) { return value.empty() ? "?" : value; }

}  // namespace

std::string result_in_caption(const Result& result) {
  std::string text(or_unknown(to_string(result)));
  // "black resigned" would name the loser.
  if (result.form == Result::Form::winner && result.winner != Winner::draw) text += " wins";
  return result.ending == Ending::played_out ? text : fmt::format("{} ({})", text, to_string(result.ending));
}

Aspects write_pairing(const Game& game, Buffer& out) {
  const Record& record = game.record;
  Aspects lost;
  write_caption_line("Black:", Field::black, or_unknown(record[Field::black]), out, lost);
  write_caption_line("White:", Field::white, or_unknown(record[Field::white]), out, lost);
  const bool is_rescored = record.details->anti || record.details->komi != Margin{};
  const Result result = is_rescored || game.verdict.status == Status::ok ? result_as_score(game) : record.result;
  lost.add(Aspect::exact_result, !states_result(game, result));
  out << "Result: " << result_in_caption(result) << '\n';
  return lost;
}

Aspects write_captions(const Game& game, Buffer& out) {
  const Record& record = game.record;
  Aspects lost;
  write_caption_line("#", Field::comment, record[Field::comment], out, lost);
  // Without this line, the game would take the event, the date and the round of the one before it.
  write_caption_line("Event:", Field::event, or_unknown(record[Field::event]), out, lost);
  write_caption_line("Site:", Field::site, record[Field::site], out, lost);
  write_caption_line("Date:", Field::date, date_text(record, '-'), out, lost);
  write_caption_line("Round:", Field::round, record[Field::round], out, lost);
  return lost | write_pairing(game, out);
}

std::string_view refusal_of_text(const Game& game) {
  if (game.record.result.ending == Ending::bye && game.record.is_played()) return "a bye has no moves";
  return game.verdict.status == Status::listed ? "it is a listed result, without moves" : needs_colours(game);
}

}  // namespace flipbook::typed
