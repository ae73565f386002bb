#include "formats/jobs/show/document.h"

#include <fmt/format.h>

#include "formats/diagrams/html.h"
#include "formats/diagrams/svg.h"
#include "formats/diagrams/tex.h"
#include "formats/reports/standings_report.h"
#include "formats/system/failure.h"

namespace flipbook::show {
namespace {

using diagrams::has_drawing_libraries;

diagrams::Options with_annotations(diagrams::Options options, const std::vector<diagrams::Annotation>& annotations) {
  options.annotations.insert(options.annotations.begin(), annotations.begin(), annotations.end());
  return options;
}

/// The game played through, up to the move that a still picture would show.
void render_animation(Part& part, const Game& game, const Settings& settings, const TellProgress& tell) {
  const int last = move_shown(game, settings.diagram);
  const int first = settings.diagram.numbers ? settings.diagram.numbers->first - 1 : 0;
  const auto values = settings.solves ? solve_positions(game, first, last, settings.solving, tell)
                                      : std::vector<diagrams::PositionValues>();
  std::vector<diagrams::Drawing> frames;
  for (int move = first; move <= last; ++move) {
    const bool is_solved = !values.empty() && move >= values.front().move;
    diagrams::Options options =
        is_solved ? with_annotations(settings.diagram, values[move - values.front().move].moves) : settings.diagram;
    options.move = move;
    if (move == first) options.numbers.reset();
    frames.push_back(lay_out(describe(game, options), settings.theme));
  }
  if constexpr (has_drawing_libraries)
    write_gif(part.bytes, frames, settings.theme, settings.width, settings.frame_milliseconds);
}

}  // namespace

void render(Part& part, const Game& game, const Settings& settings, std::string_view source, const TellProgress& tell) {
  const diagrams::Options& options = settings.diagram;
  const int move = move_shown(game, options);
  if (settings.kind == Kind::gif) {
    render_animation(part, game, settings, tell);
  } else if (settings.kind == Kind::html && settings.solves) {
    write_html_game(part.bytes, game, options, solve_positions(game, 0, game.verdict.moves, settings.solving, tell),
                    source);
  } else if (settings.kind == Kind::html) {
    write_html_game(part.bytes, game, options, {}, source);
  } else if (settings.solves) {
    render(part, describe(game, with_annotations(options, solve_position(game, move, settings.solving, tell))),
           settings);
  } else {
    render(part, describe(game, options), settings);
  }
}

void render(Part& part, const diagrams::Diagram& diagram, const Settings& settings) {
  if (settings.kind == Kind::text) return write_text(part.bytes, diagram, settings.text_style);
  diagrams::Drawing drawing = lay_out(diagram, settings.theme);
  if (settings.kind == Kind::svg) write_svg(part.bytes, drawing, settings.width);
  if (settings.kind == Kind::tex) write_tex_picture(part.bytes, drawing);
  if constexpr (has_drawing_libraries) {
    if (settings.kind == Kind::png) write_png(part.bytes, drawing, settings.width);
    if (settings.kind == Kind::pdf) part.drawing = std::move(drawing);
  }
}

void Document::start() {
  if (settings_.kind == Kind::html)
    write_html_start(waiting_, settings_.diagram, settings_.theme, settings_.pages.heading);
  if (settings_.kind == Kind::tex) diagrams::write_tex_start(waiting_);
  if constexpr (has_drawing_libraries) {
    if (settings_.kind == Kind::pdf)
      bulletin_ = diagrams::start_bulletin(settings_.pages, [this](std::string_view bytes) { output_.write(bytes); });
  }
}

void Document::add(const Part& part) {
  const Kind kind = settings_.kind;
  if (std::exchange(is_empty_, false)) {
    start();
  } else if (holds_one_game(kind)) {
    throw Failure(
        fmt::format("there are several games, and one {0} file holds one. Pick it with --game N, write a file for each "
                    "with -o '{{game}}.{0}', or use pdf or html",
                    to_string(kind)));
  } else if (kind == Kind::text) {
    waiting_ << '\n';
  }
  if (standings_ != nullptr) return void(unsorted_.emplace_back(part.round, part.drawing));
  if (bulletin_) return bulletin_->add(part.drawing);
  waiting_ << part.bytes.view();
  if (holds_one_game(kind)) return;
  output_.write(waiting_.view());
  waiting_.clear();
}

void Document::add_rounds() {
  const auto place = [](const auto& game) {
    const Round round(game.first);
    return std::tuple(!round.is_known(), round.is_stage(), round.number());
  };
  std::ranges::stable_sort(unsorted_, {}, place);
  std::optional<std::string> last;
  for (const auto& [text, drawing] : unsorted_) {
    const Round round(text);
    if (std::exchange(last, round.key()) != round.key())
      bulletin_->start_section(round.number()     ? "Round " + round.key()
                               : round.is_known() ? to_upper(text[0]) + text.substr(1)
                                                  : "Other games");
    bulletin_->add(drawing);
  }
}

void Document::finish() {
  if (is_empty_) start();
  if (standings_ != nullptr) {
    add_standings_pages(*standings_, settings_.pages.paper, *bulletin_);
    add_rounds();
  }
  if (bulletin_) return bulletin_->finish();
  if (settings_.kind == Kind::html) diagrams::write_html_end(waiting_);
  if (settings_.kind == Kind::tex) diagrams::write_tex_end(waiting_);
  output_.write(waiting_.view());
}

}  // namespace flipbook::show
