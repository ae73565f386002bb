#include <fmt/format.h>

#include <algorithm>

#include "cli/web/engine/disk.h"
#include "cli/web/engine/jobs.h"
#include "cli/web/engine/page_words.h"
#include "core/base/wording.h"
#include "core/replay/replay.h"
#include "formats/diagrams/svg.h"
#include "formats/jobs/convert.h"
#include "formats/jobs/event/publish.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/show/show.h"
#include "formats/jobs/standings.h"
#include "formats/packing/packed_output.h"
#include "formats/reports/standings_report.h"
#include "formats/system/path.h"

namespace flipbook::web {
namespace {

constexpr std::string_view viewer_format = "html";
/// A world championship has about 600.
constexpr std::size_t most_games_in_bulletin = 1000;

StandingRules asked_rules(const Request& request) {
  StandingRules rules{.brightwell = request.brightwell};
  if (!request.rounds.empty()) rules.rounds.add(request.rounds);
  return rules;
}

Standings asked_standings(Desk& desk) {
  const StandingRules rules = asked_rules(desk.request());
  const Reviewed* event = desk.event();
  if (event == nullptr) return work_out_standings(desk.job(), desk.request().results_path, rules);
  Standings standings =
      rules.brightwell || !rules.rounds.empty() ? Review(event->papers, rules).standings() : event->review.standings();
  if (standings.rows.empty())
    throw Failure(rules.rounds.empty() ? "there are no standings, since no game has both a result and a player's name"
                                       : "there are no results in those rounds");
  for (const std::string& note : standings.notes) desk.job().note(note);
  return standings;
}

JsonArray to_json(const std::vector<std::string>& lines) {
  JsonArray json;
  for (const std::string& line : lines) json.add(printable(line));
  return json;
}

JsonObject to_json(const Finals& finals) {
  std::vector<std::string> lines;
  lines.reserve(finals.matches.size());
  for (const FinalsMatch& match : finals.matches) {
    lines.push_back(fmt::format("{}: {} {}-{} {} ({})", match.stage, match.players[0], match.points[0], match.points[1],
                                match.players[1], fmt::join(match.games, ", ")));
  }
  JsonObject json;
  json.text("heading", printable(finals_title(finals))).group("matches", to_json(lines));
  json.group("remarks", to_json(finals_remarks(finals)));
  return json;
}

JsonObject bulletin_picture(const Game& game, const Result& official) {
  diagrams::Diagram diagram = describe(game, diagrams::Options{.numbers = diagrams::MoveRange{}});
  if (official.is_known() && game.verdict.is_sound()) show_official_result(diagram, official, game);
  const diagrams::Drawing drawing = lay_out(diagram, diagrams::print_theme);
  Buffer svg;
  write_svg(svg, drawing, drawing.width);
  JsonObject json;
  json.text("round", printable(game.record[Field::round])).text("title", diagram.title).text("svg", svg.view());
  return json;
}

/// What `publish` would put into a file of this format, as JSON Lines.
std::string published_records(const Review& review, const Format* format) {
  Buffer out;
  const auto add = [&](const Record& record) {
    write_game(jsonl_format, {record, replay_plainly(record).verdict}, out);
  };
  if (format == &elo_format) {
    for (const OwnedRecord& result : review.results()) add(*result);
  } else {
    for (const EventGame& game : review.games()) add(*game.record);
  }
  return std::string(out.view());
}

bool is_in_rounds(const Record& record, const Ranges& rounds) {
  const auto round = Round(record[Field::round]).number();
  return rounds.empty() || (round && rounds.contains(static_cast<std::uint64_t>(*round)));
}

void note_illegal_sheets(Job& job, const Reviewed& event, const Ranges& rounds = {}) {
  std::size_t count = 0;
  for (std::size_t sheet = 0; sheet < event.papers.sheets.size(); ++sheet) {
    const Record* record = event.review.sheet(sheet);
    if (record == nullptr || replay_plainly(*record).verdict.is_sound()) continue;
    // One without a round may be of any.
    if ((*record)[Field::round].empty() || is_in_rounds(*record, rounds)) ++count;
  }
  if (count > 0) job.note(fmt::format("left out {}; see the questions under Check", counted(count, "faulty sheet")));
}

}  // namespace

void answer_formats(Desk& /*desk*/, JsonObject& answer) {
  JsonArray formats;
  for (const Format* format : all_formats()) {
    if (format->can_write()) formats.add(JsonObject().text("name", format->name).text("about", format->description));
  }
  formats.add(JsonObject().text("name", viewer_format).text("about", "a page to publish, which plays the games back"));
  answer.group("formats", formats);
}

void answer_standings(Desk& desk, JsonObject& answer) {
  const Standings standings = asked_standings(desk);
  const std::string path = path_in(output_directory, "standings.tsv");
  PackedOutput output(path);
  print_standings(standings, desk.request().is_crosstable, {.format = "tsv"}, output);
  output.commit();
  answer.text("title", printable(standings.title)).text("heading", standings_title(standings));
  answer.text("table", contents_of(path)).group("remarks", to_json(standings_remarks(standings)));
  if (!standings.finals.matches.empty()) answer.group("finals", to_json(standings.finals));
}

void answer_bulletin(Desk& desk, JsonObject& answer) {
  const Request& request = desk.request();
  JsonArray pictures;
  std::size_t count = 0;
  bool has_results = false;
  const auto add = [&](const Game& game, const Result& official) {
    if (!game.record.is_played()) return;
    if (++count > most_games_in_bulletin)
      throw Failure(fmt::format("a bulletin has at most {} games; choose some rounds", most_games_in_bulletin));
    pictures.add(bulletin_picture(game, official));
  };
  if (const Reviewed* event = desk.event()) {
    const Ranges rounds = asked_rules(request).rounds;
    for (const EventGame& game : event->review.games()) {
      if (is_in_rounds(*game.record, rounds)) add({*game.record, replay_plainly(*game.record).verdict}, game.official);
    }
    note_illegal_sheets(desk.job(), *event, rounds);
    has_results = std::ranges::any_of(event->papers.lines,
                                      [&](const EventPaper& line) { return is_in_rounds(*line.record, rounds); });
  } else {
    if (!request.rounds.empty()) desk.job().options().filters.keep("round", request.rounds);
    const auto list =
        OfficialResults::if_any(desk.job(), desk.job().options(), request.results_path, {.headers = true});
    desk.read_while([&](const Games& games, const Game& game) {
      const std::optional<OfficialOutcome> listed = list ? list->result_of(games, game) : std::nullopt;
      add(game, listed ? listed->result : game.record.result);
      return true;
    });
  }
  if (count == 0) {
    const std::string nothing =
        "there is no game to draw" + (request.rounds.empty() ? "" : " in round " + request.rounds);
    if (!has_results) throw Failure(nothing);
    desk.job().note(nothing + ", so the bulletin has only the standings");
  }
  answer.group("pictures", pictures);
}

void answer_save(Desk& desk, JsonObject& answer) {
  const Request& request = desk.request();
  const std::string stem = output_directory + file_name_part(request.file_name);
  const Format* const format = find_format(request.format);
  std::string results_path = request.results_path;
  std::string records;
  if (const Reviewed* event = desk.event()) {
    records = published_records(event->review, format);
    if (records.empty()) throw Failure("the event has nothing of this kind to save yet");
    desk.job().options().input = {.memory_files = {{request.file_name + ".jsonl", records}}};
    desk.job().options().amend = nullptr;
    results_path.clear();
    if (format != &elo_format) note_illegal_sheets(desk.job(), *event);
    desk.job().note("an event's games are saved as they are published, without the remarks and tags of their files");
  }
  std::string path = stem + '.' + std::string(format != nullptr ? format->usual_extension() : viewer_format);
  if (format == nullptr) {
    show::draw(desk.job(), {.path = path, .pages = {.heading = request.file_name}, .results_path = results_path});
  } else if (format == &wthor_format) {
    os::make_directories(stem);
    convert_games(desk.job(), {.output = {.path = stem + '/', .format = format}, .results_path = results_path});
    pack_directory(stem + '/', path = stem + "-wthor.zip");
  } else {
    convert_games(desk.job(),
                  {.output = {.path = path, .format = format, .keeps_captions = true}, .results_path = results_path});
  }
  if (os::status_of(path).exists()) answer.text("fileName", file_name_of(path));
}

void answer_publish(Desk& desk, JsonObject& answer) {
  const std::string directory = path_in(output_directory, "published");
  desk.job().options().input.paths = {std::string(event_path)};
  desk.job().options().amend = nullptr;
  const PublishSummary summary = publish_event(desk.job(), {directory, asked_rules(desk.request())});
  const std::string name = file_name_part(desk.request().file_name) + "-published.zip";
  pack_directory(directory, output_directory + name);
  answer.text("fileName", name);
  answer.text("summary", fmt::format("{} and {}", counted(summary.results, "result"), counted(summary.games, "game")));
}

}  // namespace flipbook::web
