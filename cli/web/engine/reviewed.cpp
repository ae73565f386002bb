#include "cli/web/engine/reviewed.h"

#include "cli/web/engine/page_words.h"
#include "core/analysis/correction.h"
#include "core/replay/replay.h"
#include "formats/diagrams/html.h"
#include "formats/reports/review_report.h"
#include "formats/tables/rulings_file.h"

namespace flipbook::web {
namespace {

/// The corrected moves of an answer that is a repair; otherwise none.
std::vector<Square> moves_of(const Question& question, const Answer& answer) {
  if (question.topic != Topic::illegal_sheet && question.topic != Topic::other_winner) return {};
  std::vector<Square> moves;
  for (std::string_view rest = answer.choice; rest.size() >= 2; rest.remove_prefix(2)) {
    if (rest[0] < 'a' || rest[0] > 'h' || rest[1] < '1' || rest[1] > '8') return {};
    moves.push_back(Square::at(rest[0] - 'a', rest[1] - '1'));
  }
  return moves;
}

void add_preview(JsonObject& json, const Record& typed, std::vector<Square> moves) {
  if (moves.empty()) return;
  Batch batch;
  RecordBuilder builder(batch);
  const Record& record = corrected(typed, {.moves = std::move(moves)}, builder);
  write_html_game(json.member("playback"), {record, replay_plainly(record).verdict}, diagrams::Options{});
}

}  // namespace

const Record& Reviewed::shown_sheet(std::size_t sheet) const {
  const Record* ruled = review.sheet(sheet);
  return ruled != nullptr ? *ruled : *papers.sheets[sheet].record;
}

EventPaper lone_paper(const Record& record, std::string_view source) {
  EventPaper paper{OwnedRecord(record), {std::string(source), record.number}};
  if (record.details->malformed) paper.text = record.text;
  for (Finding& finding : findings_of({record, replay_plainly(record).verdict})) {
    finding.place = nullptr;
    paper.faults.push_back({std::move(finding), {}});
  }
  return paper;
}

JsonObject to_json(const Reviewed& reviewed, const Question& question, bool is_game_open) {
  JsonObject json;
  json.text("id", question.id).text("code", to_string(question.topic));
  json.text("level", question.ruling ? "settled" : blocks(question.topic) ? "blocks" : "note");
  json.text("source", page_path(question.origin.source)).number("game", question.origin.game);
  json.flag("hasSheet", question.sheet.has_value()).text("place", place_words(question.origin));
  json.text("about", page_words(game_words(question))).text("message", page_words(question.message));
  JsonArray squares;
  for (const Square square : question.squares) squares.add(to_string(square));
  json.group("squares", squares);
  if (question.ruling) json.text("ruling", page_words(question.ruling->about));
  if (question.topic == Topic::lapsed_ruling)
    json.text("lapsed", question.id.substr(0, question.id.size() - lapsed_suffix.size()));
  JsonArray answers;
  const bool offers_answers = !question.ruling && (is_game_open || !question.sheet);
  for (const Answer& answer : question.answers) {
    if (!offers_answers || answer.kind == Answer::Kind::undo) continue;
    JsonObject one;
    one.text("word", answer.word).text("meaning", page_words(answer.meaning));
    Ruling ruling = question.rule(answer.word);
    ruling.about = page_words(ruling.about);
    one.text("line", line_of(ruling));
    if (question.sheet) add_preview(one, *reviewed.papers.sheets[*question.sheet].record, moves_of(question, answer));
    answers.add(one);
  }
  json.group("answers", answers);
  return json;
}

}  // namespace flipbook::web
