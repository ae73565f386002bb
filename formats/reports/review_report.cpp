#include "formats/reports/review_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/record/round.h"
#include "core/replay/game.h"
#include "formats/encoding/escape.h"
#include "formats/packing/workbook.h"

namespace flipbook {
namespace {

std::string summary_of_notes(Topic topic, std::uint64_t count) {
  switch (topic) {
    case Topic::unlisted_game:
      return counted(count, "sheet") + " that the list does not have; published, but not counted";
    case Topic::other_colours:
      return counted(count, "game") + " with other colours in the list; the sheet's stay with the moves";
    case Topic::other_discs:
      return counted(count, "game") +
             " with other discs but the same winner; the list counts in the standings, and the board in WTHOR";
    case Topic::unfinished: return counted(count, "sheet") + " cut short before the end of the game";
    case Topic::list_fault: return counted(count, "remark") + " on the list itself";
    case Topic::missing_sheet: return counted(count, "game") + " of the list without a sheet";
    default: return counted(count, "other remark");
  }
}

std::string question_text(const Question& question, Palette palette) {
  const std::string place = question.origin.source.empty()
                                ? ""
                                : fmt::format(" ({}, {})", question.origin.source, place_words(question.origin));
  std::string text = fmt::format("{}  {}\n  {}\n", palette.bold(question.id),
                                 printable(trim(game_words(question) + place)), printable(question.message));
  for (const Answer& answer : question.answers)
    text += fmt::format("    {} {}\n", palette.green(fmt::format("{:<5}", answer.word)), printable(answer.meaning));
  return text + '\n';
}

}  // namespace

std::string place_words(const Origin& origin) {
  const auto& [line, column] = origin.place;
  if (line == 0) return origin.game == 0 ? "" : fmt::format("game {}", origin.game);
  return is_workbook_tab(origin.source) ? cell_name(static_cast<std::size_t>(column), static_cast<std::size_t>(line))
                                        : std::to_string(line) + ':' + std::to_string(column);
}

std::string game_words(const Question& question) {
  const std::string players = players_of({.fields = {question.black, question.white}});
  const Round round(question.round);
  std::string words = round.number() ? "Round " + round.key() : question.round;
  if (!words.empty() && !players.empty()) words += ", ";
  return std::move(words) + players;
}

Columns<Question> question_columns() {
  using Row = const Question&;
  static constexpr auto answers = [](Row row, std::string Answer::*part) {
    std::vector<std::string> texts;
    texts.reserve(row.answers.size());
    for (const Answer& answer : row.answers) texts.push_back(answer.*part);
    return texts;
  };
  static constexpr Column<Question> columns[]{
      {"id", [](Row row) { return std::string_view(row.id); }},
      {"level",
       [](Row row) {
         return std::string_view(row.ruling ? "settled" : blocks(row.topic) ? "blocks" : "note");
       }},
      {"round", [](Row row) { return std::string_view(row.round); }},
      {"black", [](Row row) { return std::string_view(row.black); }},
      {"white", [](Row row) { return std::string_view(row.white); }},
      {"source", [](Row row) { return std::string_view(row.origin.source); }},
      {"place", [](Row row) { return place_words(row.origin); }},
      {"code", [](Row row) { return to_string(row.topic); }},
      {"message", [](Row row) { return std::string_view(row.message); }},
      {"answers", [](Row row) { return answers(row, &Answer::word); }},
      {"meanings", [](Row row) { return answers(row, &Answer::meaning); }, Shown::on_request},
      {"ruling", [](Row row) { return row.ruling ? row.ruling->word : std::string(); }, Shown::on_request},
  };
  return columns;
}

std::string review_report(std::span<const Question> questions, const std::string& folder, Palette palette) {
  std::string text;
  std::map<Topic, std::uint64_t> notes;
  std::uint64_t blocking = 0;
  std::uint64_t settled = 0;
  for (const Question& question : questions) {
    const bool is_shown = question.is_blocking() || question.topic == Topic::lapsed_ruling ||
                          (!question.ruling && std::ranges::count(question.answers, "1", &Answer::word) > 0);
    if (is_shown) text += question_text(question, palette);
    if (!is_shown) ++(question.ruling ? settled : notes[question.topic]);
    blocking += question.is_blocking() ? 1 : 0;
  }
  if (!notes.empty()) text += "Notes, which --format table lists:\n";
  for (const auto& [topic, count] : notes) text += "  " + summary_of_notes(topic, count) + '\n';
  if (!notes.empty()) text += '\n';
  if (settled > 0) text += counted(settled, "question") + " settled. ";
  return text +
         (blocking > 0
              ? fmt::format("{} Answer with: flipbook settle {} ID ANSWER\n",
                            palette.red(counted(blocking, "question") + (blocking == 1 ? " blocks." : " block.")),
                            printable(folder))
              : fmt::format("{} Next: flipbook publish {} -o OUT\n", palette.green("Nothing blocks."),
                            printable(folder)));
}

}  // namespace flipbook
