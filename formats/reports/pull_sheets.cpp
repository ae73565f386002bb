#include "formats/reports/pull_sheets.h"

#include <fmt/format.h>

#include "core/base/unicode.h"
#include "formats/diagrams/describe.h"
#include "formats/reports/review_report.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

/// Adds a paragraph at the foot of the drawing, which grows for it.
void add_paragraph(diagrams::Drawing& drawing, std::string_view text, bool is_bold = false) {
  constexpr int type_size = 31;
  constexpr int line_height = 40;
  constexpr int margin = 50;
  constexpr std::size_t line_characters = 52;
  while (!(text = trim(text)).empty()) {
    std::string line(take_until(text, ' '));
    for (std::string_view rest = text; !rest.empty(); text = rest) {
      const std::string longer = line + ' ' + std::string(take_until(rest, ' '));
      if (display_width(longer) > line_characters) break;
      line = longer;
    }
    drawing.height += line_height;
    drawing.figures.emplace_back(
        diagrams::fitted({diagrams::print_theme.ink, type_size, diagrams::Anchor::start, is_bold},
                         {margin, drawing.height - line_height / 2}, line, drawing.width - 2 * margin));
  }
}

[[maybe_unused]] diagrams::Drawing drawing_for(const Question& question, const Record& typed) {
  constexpr std::size_t most_answers = 4;
  diagrams::Options options;
  for (const Square square : question.squares) {
    if (typed.shape().contains(square)) options.annotations.push_back({square, diagrams::Mark::square, ""});
  }
  diagrams::Drawing drawing = lay_out(describe_as_typed(typed, options), diagrams::print_theme);
  add_paragraph(drawing, fmt::format("{}: {}", question.id, game_words(question)), true);
  add_paragraph(drawing, fmt::format("{}, {}", file_name_of(question.origin.source), place_words(question.origin)));
  add_paragraph(drawing, question.message);
  if (!question.squares.empty()) add_paragraph(drawing, "Look at " + listed(question.squares), true);
  for (const Answer& answer : std::span(question.answers).first(std::min(most_answers, question.answers.size())))
    add_paragraph(drawing, fmt::format("{}) {}", answer.word, answer.meaning));
  return drawing;
}

}  // namespace

void write_pull_sheets(const Review& review, const EventPapers& papers, diagrams::Paper paper, Output& output) {
  if constexpr (diagrams::has_drawing_libraries) {
    std::vector<diagrams::Drawing> drawings;
    int height = 0;
    for (const Question& question : review.questions()) {
      if (!question.is_blocking() || !question.sheet) continue;
      height =
          std::max(height, drawings.emplace_back(drawing_for(question, *papers.sheets[*question.sheet].record)).height);
    }
    const auto pages = diagrams::start_bulletin({4, paper, drawings.empty() ? "No sheet to pull" : "Sheets to pull"},
                                                [&](std::string_view bytes) { output.write(bytes); });
    if (drawings.empty()) pages->start_section("Nothing blocks");
    for (diagrams::Drawing& drawing : drawings) {
      // So that the boards come out equally large.
      drawing.height = height;
      pages->add(drawing);
    }
    pages->finish();
  }
}

}  // namespace flipbook
