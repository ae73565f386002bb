#include "formats/read/openings_file.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "formats/records/syntax/move_list.h"
#include "formats/system/failure.h"

namespace flipbook {

Openings read_openings(const std::string& path, const TakeNote& take_note) {
  std::string text;
  try {
    text = read_side_text(std::make_unique<PeekableSource>(open_file(path)), limits::record_bytes, take_note);
  } catch (const Failure& failure) {
    throw Failure(path + ": " + failure.what());
  }
  Openings openings;
  int number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    ++number;
    const NarrowText line(trim(take_until(rest, '\n')));
    if (trim(line.text(), ",;|").empty() || line.text().starts_with('#')) continue;
    const MoveRun run = find_moves(line.text());
    const bool is_heading = run.squares == 0 && openings.all().empty();
    if (is_heading) continue;
    constexpr std::string_view separators = ",;|:=\"";
    const std::string_view after = trim(run.after, separators);
    const std::string_view name = line.original(after.empty() ? trim(run.before, separators) : after);
    if (name.empty() || name.size() > limits::name_bytes || run.squares == 0)
      throw Failure(fmt::format("{}:{}: expected moves and a name, such as 'f5d6c3d3c4 Tiger'", path, number));
    if (!openings.add(std::string(name), squares_in(run.moves)))
      throw Failure(fmt::format("{}:{}: the moves of {} are not a legal line of play", path, number, name));
  }
  if (openings.all().empty()) throw Failure(path + ": the file holds no openings");
  return openings;
}

}  // namespace flipbook
