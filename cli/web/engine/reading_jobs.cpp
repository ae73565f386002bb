#include <fmt/format.h>

#include <algorithm>

#include "cli/web/engine/jobs.h"
#include "cli/web/engine/page_words.h"
#include "core/base/wording.h"
#include "core/record/listed.h"
#include "core/replay/replay.h"
#include "formats/diagrams/html.h"
#include "formats/jobs/check.h"
#include "formats/jobs/show/values.h"
#include "formats/reports/finding_text.h"

namespace flipbook::web {
namespace {

/// Twice the federation's archive. The page holds them all, for its search.
constexpr std::uint64_t most_listed_games = 250'000;
/// A second or two in a browser.
constexpr int solved_empties = 20;

void check_event(const Reviewed& event, JsonObject& answer) {
  JsonArray questions;
  for (const Question& question : event.review.questions()) questions.add(to_json(event, question, false));
  const EventPapers& papers = event.papers;
  const std::string list = papers.lines.empty() ? "no results list" : counted(papers.lines.size(), "listed result");
  answer.flag("isEvent", true).group("questions", questions).number("games", papers.sheets.size());
  answer.text("summary", fmt::format("{}, {}", counted(papers.sheets.size(), "sheet"), list));
}

/// A game alone has no standings to count in, so only the questions that take an answer mean anything.
bool concerns_lone_game(const Question& question) { return question.ruling || !question.answers.empty(); }

void check_lone_games(Desk& desk, JsonObject& answer) {
  desk.stop_listing_early();
  check_games(desk.job(), {.results_path = desk.request().results_path});
  const Tally& tally = desk.job().tally();
  answer.text("summary", trim(summary_of(tally, {}))).number("games", tally.games());
  answer.number("errors", tally.errors).number("warnings", tally.warnings);
  JsonArray questions;
  const auto add_rulings = [&](const Reviewed& reviewed) {
    for (const Question& question : reviewed.review.questions()) {
      if (question.ruling || question.topic == Topic::lapsed_ruling) questions.add(to_json(reviewed, question, false));
    }
  };
  for (const Reviewed& lone : desk.lone_games()) add_rulings(lone);
  add_rulings(Reviewed({.rulings = desk.unused_rulings()}));
  answer.group("questions", questions);
}

/// Returns whether the named game is among these papers.
bool add_named_game(const Request& request, const Reviewed& reviewed, bool is_event, JsonObject& answer) {
  const std::vector<EventPaper>& sheets = reviewed.papers.sheets;
  const auto named = std::ranges::find(sheets, request.game, [](const EventPaper& sheet) {
    return GameName{page_path(sheet.origin.source), sheet.origin.game};
  });
  if (named == sheets.end()) return false;
  const auto sheet = static_cast<std::size_t>(named - sheets.begin());
  const Record& record = reviewed.shown_sheet(sheet);
  const Verdict verdict = replay_plainly(record).verdict;
  std::vector<diagrams::PositionValues> values;
  if (request.solves) values = show::solve_positions({record, verdict}, 0, verdict.moves, {.empties = solved_empties});
  write_html_game(answer.member("playback"), {record, verdict}, {}, values, request.game.first);
  JsonArray faults;
  for (const Finding& finding : findings_of({record, verdict})) faults.add(to_json({.finding = finding}));
  JsonArray questions;
  for (const Question& question : reviewed.review.questions()) {
    if (question.sheet == sheet && (is_event || concerns_lone_game(question)))
      questions.add(to_json(reviewed, question, true));
  }
  answer.group("faults", faults).group("questions", questions);
  return true;
}

}  // namespace

void answer_check(Desk& desk, JsonObject& answer) {
  const Reviewed* event = desk.event();
  event != nullptr ? check_event(*event, answer) : check_lone_games(desk, answer);
}

void answer_list(Desk& desk, JsonObject& answer) {
  JsonArray rows;
  std::uint64_t count = 0;
  const auto add_row = [&](const Game& game, const std::string& source, bool is_left_out) {
    JsonObject row;
    Buffer& members = row.next();
    diagrams::write_html_summary(members, game, source);
    diagrams::write_folded_names(members, game.record);
    if (is_left_out) row.flag("isLeftOut", true);
    rows.add(row.text("path", source).number("game", game.record.number));
  };
  if (const Reviewed* event = desk.event()) {
    for (std::size_t sheet = 0; sheet < event->papers.sheets.size(); ++sheet) {
      const Origin& origin = event->papers.sheets[sheet].origin;
      Record record = event->shown_sheet(sheet);
      record.number = origin.game;
      add_row({record, replay_plainly(record).verdict}, page_path(origin.source),
              event->review.sheet(sheet) == nullptr);
    }
  } else {
    desk.job().options().review.only_counts = true;
    desk.read_while([&](const Games& games, const Game& game) {
      if (++count > most_listed_games) return false;
      add_row(game, games.source().name, false);
      return true;
    });
  }
  answer.group("rows", rows).flag("hasMore", count > most_listed_games).text("folding", diagrams::folding_table());
}

void answer_game(Desk& desk, JsonObject& answer) {
  const Request& request = desk.request();
  if (const Reviewed* event = desk.event()) return void(add_named_game(request, *event, true, answer));
  desk.job().options().review.only_counts = true;
  desk.read_while([&](const Games& games, const Game& game) {
    return game.record.number != request.game.second || games.source().name != request.game.first;
  });
  for (const Reviewed& lone : desk.lone_games()) {
    if (add_named_game(request, lone, false, answer)) return;
  }
}

void answer_sheet(Desk& desk, JsonObject& answer) {
  ReadOptions& options = desk.job().options();
  // With only its first rows, a sheet does not yet look like one.
  options.input.format = &grid_format;
  options.review.suggests_repair = options.review.lists_unfinished = true;
  desk.read_while([&](const Games& games, const Game& game) {
    write_html_game(answer.member("playback"), game, diagrams::Options{}, {}, games.source().name);
    return false;
  });
}

void answer_pairings(Desk& desk, JsonObject& answer) {
  const Reviewed* event = desk.event();
  if (event == nullptr || event->papers.lines.empty()) return;
  JsonArray rows;
  for (const EventPaper& line : event->papers.lines) {
    const Record& record = *line.record;
    if (record.details->malformed || record[Field::black].empty() || record[Field::white].empty()) continue;
    JsonObject row;
    row.text("source", page_path(line.origin.source)).number("game", line.origin.game);
    for (const Field field : {Field::round, Field::black, Field::white}) row.text(name_of(field), record[field]);
    rows.add(row.flag("needsSheet", !event->review.has_sheet(line) && record.result.ending != Ending::forfeited));
  }
  const Record& first = *event->papers.lines[0].record;
  answer.group("pairings", rows).text("event", first[Field::event]).text("date", first[Field::date]);
}

}  // namespace flipbook::web
