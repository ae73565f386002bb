#include "formats/read/bare_lists.h"

#include "core/base/text.h"
#include "formats/records/syntax/move_list.h"

namespace flipbook {

bool are_bare_move_lists(std::string_view lines) {
  bool has_game = false;
  while (!lines.empty()) {
    const std::string_view line = trim(take_until(lines, '\n'));
    if (line.empty() || is_remark(line)) continue;
    const NarrowText narrow(line);
    const MoveRun run = find_moves(narrow.text());
    // A numbered line, or a later one that does not open a game, may be part of a game over many lines.
    if (!run.is_game || is_digit(line[0]) || !trim(run.before).empty() || !trim(run.after).empty()) return false;
    const std::vector<Square> squares = squares_in(run.moves);
    if (squares.empty() || (has_game && !is_opening_move(squares[0]))) return false;
    has_game = true;
  }
  return has_game;
}

bool has_caption_line(std::string_view lines) {
  while (!lines.empty()) {
    const std::string_view line = trim(take_until(lines, '\n'));
    if (!line.empty() && !is_remark(line) && !find_moves(NarrowText(line).text()).is_game) return true;
  }
  return false;
}

}  // namespace flipbook
