#include "cli/session/diagram_options.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

namespace flipbook::cli {
namespace {

using diagrams::Mark;

constexpr int highest_move = limits::plies;

diagrams::MoveRange parse_move_range(std::string_view text) {
  diagrams::MoveRange range;
  if (text.empty()) return range;
  range.first = static_cast<int>(parse_number(take_until(text, '-'), 1, highest_move));
  if (!text.empty()) range.last = static_cast<int>(parse_number(text, range.first, highest_move));
  return range;
}

/// "a1", "a1=triangle" or "a1=A".
diagrams::Annotation parse_annotation(std::string_view text) {
  constexpr std::size_t longest_label = 3;
  const std::string_view name = trim(take_until(text, '='));
  const std::optional<Square> square = parse_square(name);
  if (!square || square->is_mark())
    throw UsageError(quoted_briefly(name) + " is not a square; write as in c4,d3=A,e6=triangle");
  for (const Mark mark : {Mark::circle, Mark::square, Mark::triangle, Mark::cross}) {
    if (text.empty() || text == to_string(mark)) return {*square, mark, ""};
  }
  if (count_characters(text) <= longest_label) return {*square, Mark::none, std::string(text)};
  throw UsageError(fmt::format("{} is not circle, square, triangle or cross, nor a label of up to {} characters",
                               quoted_briefly(text), longest_label));
}

}  // namespace

void describe_diagram(Options& options, diagrams::Options& diagram) {
  const auto leave_out = [&](std::string_view name, std::string help, bool& target) {
    options.add(name, {}, std::move(help), [&target](const std::string&) { target = false; });
  };
  options.group("Diagram");
  options.add("--move", "N", "Draw the position after this move: 0 is the start, and the default is the end.",
              [&diagram](const std::string& text) {
                // Each game's own range is named when the game is known.
                diagram.move = parse_integer(trim(text));
                if (!diagram.move) throw UsageError(quoted_briefly(text) + " is not the number of a move");
              });
  options.add("--numbers", "[=RANGE]",
              "Number the moves, as in a book; with a range such as 21-40, over the position before it.",
              [&diagram](const std::string& range) { diagram.numbers = parse_move_range(range); });
  options.flag("--legal", "Show the legal moves.", diagram.legal_moves);
  options.flag("--flips", "Show the discs that the last move flipped.", diagram.flips);
  options.add("--mark", "LIST",
              "Mark squares with a circle, square, triangle, cross or short label: c4,d3=A,e6=triangle.",
              [&diagram](const std::string& list) {
                for (std::string_view rest = list; !rest.empty();)
                  diagram.annotations.push_back(parse_annotation(take_until(rest, ',')));
              });
  options.flag("--named-squares", "Mark the corners, and label the X- and C-squares.", diagram.named_squares);
  // In the order of `Symmetry`.
  options.pick("--turn", "HOW", "Turn the board clockwise, or reflect it. The squares keep their names.",
               {"0", "mirror", "flip", "180", "diagonal", "90", "270", "antidiagonal"},
               [&diagram](std::size_t index) { diagram.view = static_cast<Symmetry>(index); });
  leave_out("--no-caption", "Leave out the players, the counts and the result.", diagram.caption);
  leave_out("--no-coordinates", "Leave out the letters and numbers beside the board.", diagram.coordinates);
  leave_out("--no-last-move", "Do not mark the last move.", diagram.last_move);
}

}  // namespace flipbook::cli
