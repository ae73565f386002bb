#include "formats/jobs/event/review.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "formats/reports/pull_sheets.h"
#include "formats/reports/review_report.h"
#include "formats/system/file_watch.h"
#include "formats/tables/rulings_file.h"

namespace flipbook {

std::size_t review_event(Job& job, ReviewEventOptions options) {
  TableOptions& table = options.table;
  table.settle({"pdf"});
  const std::unique_ptr<Output> output = job.open_output(table.path);
  if (table.format == "pdf" && (!diagrams::has_drawing_libraries || output->is_terminal()))
    throw UsageError(diagrams::has_drawing_libraries ? "pdf is binary; give a file with -o"
                                                     : "this flipbook was built without Cairo, so it has no pdf");
  const EventFolder folder(job);
  const Review review(folder.papers);
  if (table.format == "text" || (table.format.empty() && table.columns.empty() && output->is_terminal())) {
    output->write(review_report(review.questions(), folder.path, palette_for(table.colouring, output->is_terminal())));
  } else if (table.format == "pdf") {
    write_pull_sheets(review, folder.papers, options.paper, *output);
  } else {
    TableOf<Question> rows(*output, question_columns(), table);
    for (const Question& question : review.questions()) {
      if (!question.ruling || options.shows_settled) rows.add_row(question);
    }
    if (std::string note = rows.finish(); !note.empty()) job.note(std::move(note));
  }
  if (job.may_commit(output->name(), output->replaces_file())) output->commit();
  return review.count_blocking();
}

std::string settle_question(Job& job, std::string id, const std::string& answer) {
  const std::vector<std::string>& paths = job.options().input.paths;
  if (paths.size() != 1 || !is_directory(paths[0]))
    throw UsageError("a ruling is kept in the event's folder; give that, and unpack a zip first");
  // Two people may settle at once.
  const std::shared_ptr<void> lock = lock_directory(paths[0]);
  EventFolder folder(job);
  std::ranges::transform(id, id.begin(), to_lower);
  if (id.ends_with(lapsed_suffix)) id.resize(id.size() - lapsed_suffix.size());
  std::vector<Ruling>& rulings = folder.papers.rulings;
  const auto earlier = std::ranges::find(rulings, id, &Ruling::id);
  const std::optional<std::string> undone = earlier != rulings.end() ? std::optional(earlier->about) : std::nullopt;
  std::optional<Ruling> ruling;
  if (equal_ignoring_case(answer, "undo")) {
    if (!undone) throw UsageError(fmt::format("there is no ruling on {} to take back", quoted_briefly(id)));
  } else {
    // Without its own ruling, the question is asked as it was at first.
    if (undone) rulings.erase(earlier);
    const Review review(folder.papers);
    const auto question = std::ranges::find(review.questions(), id, &Question::id);
    if (question == review.questions().end())
      throw UsageError(fmt::format("there is no question {}; 'flipbook review' lists them", quoted_briefly(id)));
    ruling = question->rule(answer);
  }
  Output file(folder.rulings_path.empty() ? path_in(folder.path, rulings_file_name) : folder.rulings_path);
  file.write(with_ruling(folder.rulings_text, id, ruling));
  file.commit();
  return ruling ? ruling->about : "taken back: " + undone.value_or("");
}

}  // namespace flipbook
