#include "formats/records/captions/own_layout.h"

#include "core/base/text.h"

namespace flipbook::typed {

std::string_view leading_written_pairing(std::string_view lines) {
  take_while(lines, [](char c) { return c == '\n'; });
  if (lines.empty() || !contains("#EB", lines[0])) return {};
  const char* start = lines.data();
  const auto take_line = [&](std::string_view label) {
    return lines.starts_with(label) ? take_until(lines, '\n') : std::string_view{};
  };
  // A comment and headings are written only with an event.
  const bool has_comment = !take_line("# ").empty();
  if (!take_line("Event: ").empty()) {
    for (const std::string_view label : {"Site: ", "Date: ", "Round: "}) take_line(label);
  } else if (has_comment) {
    return {};
  }
  if (take_line("Black: ").empty() || take_line("White: ").empty()) return {};
  const std::string_view result = take_line("Result: ");
  const bool is_unplayed = result.ends_with(" (bye)") || result.ends_with(" (forfeit)");
  return is_unplayed && take_until(lines, '\n').empty() ? between(start, lines.data()) : std::string_view{};
}

}  // namespace flipbook::typed
