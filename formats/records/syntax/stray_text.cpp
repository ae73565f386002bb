#include "formats/records/syntax/stray_text.h"

#include "formats/records/format.h"
#include "formats/records/syntax/foreign_records.h"
#include "formats/records/syntax/move_list.h"

namespace flipbook {

bool holds_games(std::string_view text) {
  constexpr int fewest_squares = 4;
  if (text.size() < 2 * fewest_squares) return false;
  int squares = 0;
  for (std::string_view lines = text; !lines.empty() && squares < fewest_squares;) {
    const std::string_view line = trim(take_until(lines, '\n'));
    if (starts_foreign_record(between(line.data(), end_of(text)))) return true;
    const MoveRun run = is_remark(line) || !may_have_squares(line) ? MoveRun{} : find_moves(line);
    squares += run.is_game ? run.squares : 0;
  }
  return squares >= fewest_squares || std::ranges::any_of(all_formats(), [&](const Format* format) {
           return format->find_layout != nullptr && !format->find_layout(text).empty();
         });
}

void report_stray_text(std::string_view text, RecordBuilder& builder) {
  if (contains(text, "B[") || contains(text, "W[") || contains(text, "(;")) {
    builder.fail(Fault::truncated, nullptr,
                 "this is only a part of a game: it does not start with '(;' and a property");
  } else if (holds_games(text)) {
    builder.fail(Fault::syntax, nullptr, foreign_games_message);
  }
  if (builder.failed()) builder.finish(trim(text));
}

}  // namespace flipbook
