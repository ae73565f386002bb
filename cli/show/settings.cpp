#include "cli/show/settings.h"

#include <fmt/format.h>

#include "cli/terminal/console.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/io/escape.h"
#include "formats/io/failure.h"
#include "formats/io/file.h"
#include "formats/io/packing.h"
#include "formats/io/unicode.h"

namespace flipbook::cli::show {
namespace {

using diagrams::Mark;

constexpr int highest_move = limits::plies;

diagrams::MoveRange parse_move_range(std::string_view text) {
  diagrams::MoveRange range;
  if (text.empty()) return range;
  range.first = static_cast<int>(Options::parse_number(take_until(text, '-'), 1, highest_move));
  if (!text.empty()) range.last = static_cast<int>(Options::parse_number(text, range.first, highest_move));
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

Shape parse_board_size(std::string_view text) {
  if (text == "octagon") return Shape::octagon();
  if (text.empty()) return {};
  const auto size = static_cast<int>(Options::parse_number(text, Shape::smallest, Shape::largest));
  if (size % 2 != 0) throw UsageError("a board's size is even");
  return {static_cast<std::uint8_t>(size)};
}

Kind kind_of_path(std::string_view path) {
  if (packing_of_name(path) != Packing::none) path = path.substr(0, path.rfind('.'));
  const std::string_view extension = extension_of(path);
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    if (equal_ignoring_case(extension, kind_names.at(kind))) return static_cast<Kind>(kind);
  }
  if (is_one_of(extension, {"htm"})) return Kind::html;
  if (!is_one_of(extension, {"", "txt"})) {
    print_note(fmt::format("writing text, since .{} is not {}", extension,
                           either_of({kind_names.begin() + 1, kind_names.end()})));
  }
  return Kind::text;
}

}  // namespace

void Settings::describe(Options& options) {
  const std::string_view missing = diagrams::has_drawing_libraries ? "" : " This build has no png, gif or pdf.";
  options.choice("--as", "KIND",
                 fmt::format("What to make; by default, what the output's extension says, or else text.{}", missing),
                 {kind_names.begin(), kind_names.end()}, as_);
  options.add("--blank", "[=SIZE]",
              "Draw blank score sheets instead of games, for a board of this size (8) or 'octagon'.",
              [this](const std::string& size) { blank = parse_board_size(size); });
  describe_diagram(options);
  options.group("Appearance");
  options.choice("--theme", "NAME", "Green, or black and white. The default is print for pdf, tex and score sheets.",
                 {"green", "print"}, theme_);
  options.number("--size",
                 fmt::format("The width in pixels: 480 for svg and gif, 800 for png; at most {}, or {} for gif.",
                             diagrams::widest_picture, diagrams::widest_gif),
                 diagrams::narrowest_picture, diagrams::widest_picture, width);
  options.number("--delay", "The milliseconds for which a gif shows each move (700).", 20, 60'000, frame_milliseconds);
  options.choice("--per-page", "N", "The diagrams on a page of a pdf (6). With 1, each page is cut to its diagram.",
                 {"1", "2", "4", "6", "12"}, per_page_);
  options.choice("--paper", "NAME", "A pdf's paper (a4).", {"a4", "letter"}, paper_);
  options.text("--title", "TEXT", "The heading of a pdf's pages, or of the html page.", pages.heading);
}

void Settings::describe_diagram(Options& options) {
  const auto leave_out = [&](std::string_view name, std::string help, bool& target) {
    options.add(name, {}, std::move(help), [&target](const std::string&) { target = false; });
  };
  options.group("Diagram");
  options.add("--move", "N", "Draw the position after this move: 0 is the start, and the default is the end.",
              [this](const std::string& text) {
                // Each game's own range is named when the game is known.
                diagram.move = parse_integer(trim(text));
                if (!diagram.move) throw UsageError(quoted_briefly(text) + " is not the number of a move");
              });
  options.add("--numbers", "[=RANGE]",
              "Number the moves, as in a book; with a range such as 21-40, over the position before it.",
              [this](const std::string& range) { diagram.numbers = parse_move_range(range); });
  options.flag("--legal", "Show the legal moves.", diagram.legal_moves);
  options.flag("--flips", "Show the discs that the last move flipped.", diagram.flips);
  options.add("--mark", "LIST",
              "Mark squares with a circle, square, triangle, cross or short label: c4,d3=A,e6=triangle.",
              [this](const std::string& list) {
                for (std::string_view rest = list; !rest.empty();)
                  diagram.annotations.push_back(parse_annotation(take_until(rest, ',')));
              });
  options.flag("--named-squares", "Mark the corners, and label the X- and C-squares.", diagram.named_squares);
  // In the order of `Symmetry`.
  const std::vector<std::string_view> turns{"0", "mirror", "flip", "180", "diagonal", "90", "270", "antidiagonal"};
  options
      .add("--turn", "HOW", "Turn the board clockwise, or reflect it. The squares keep their names.",
           [this, turns](const std::string& how) {
             diagram.view = static_cast<Symmetry>(find_name("turn", how, turns));
           })
      .choices = turns;
  options.flag("--solve", "Put each legal move's exact value on the board, and the perfect-play curve in html.",
               solves);
  solving.describe(options);
  leave_out("--no-caption", "Leave out the players, the counts and the result.", diagram.caption);
  leave_out("--no-coordinates", "Leave out the letters and numbers beside the board.", diagram.coordinates);
  leave_out("--no-last-move", "Do not mark the last move.", diagram.last_move);
}

void Settings::settle(std::string_view output_path, bool is_file_per_game) {
  kind = as_.empty() ? kind_of_path(output_path)
                     : static_cast<Kind>(find_name("kind", as_, {kind_names.begin(), kind_names.end()}));
  if (is_binary(kind) && !diagrams::has_drawing_libraries) {
    throw Failure(
        "this flipbook was built without Cairo, Pango and giflib, so it has no png, gif or pdf; it has text, svg, html "
        "and tex");
  }
  if (width == 0) width = kind == Kind::png ? 800 : 480;
  if (kind == Kind::gif && width > diagrams::widest_gif) {
    throw UsageError(
        fmt::format("--size: a gif is from {} to {} pixels wide", diagrams::narrowest_picture, diagrams::widest_gif));
  }
  if (blank && (kind == Kind::html || kind == Kind::gif || is_file_per_game)) {
    throw UsageError("--blank makes one file of text, svg, png, pdf or tex");
  }

  if (theme_.empty() && (kind == Kind::pdf || kind == Kind::tex || blank)) theme_ = "print";
  if (is_for_print()) theme = diagrams::print_theme;
  if (paper_ == "letter") pages.paper = diagrams::letter_paper;
  pages.per_page = parse_integer(per_page_).value_or(is_file_per_game ? 1 : pages.per_page);
  if (kind == Kind::pdf && !diagram.move && !diagram.numbers && !solves) diagram.numbers.emplace();
  diagram.game_number = kind == Kind::pdf && pages.per_page > 1;
}

}  // namespace flipbook::cli::show
