#include "formats/jobs/event/publish.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/replay/replay.h"
#include "formats/diagrams/describe.h"
#include "formats/jobs/event/event_archive.h"
#include "formats/jobs/show/document.h"
#include "formats/reports/standings_report.h"

namespace flipbook {
namespace {

/// Returns why the format refuses the record; empty if it does not.
std::string_view add_record(const Record& record, const Format& format, GameSink& sink) {
  const Verdict verdict = replay_one(record);
  const std::string_view refusal = refusal_of(format, {record, verdict});
  Buffer out;
  if (refusal.empty()) write_game(format, {record, verdict}, out);
  sink.add(out.view());
  return refusal;
}

[[maybe_unused]] void write_bulletin(const std::vector<EventGame>& games, const Standings& standings,
                                     const diagrams::PageOptions& pages, Output& output) {
  show::Settings settings{.asked_kind = show::Kind::pdf, .diagram = {.numbers = diagrams::MoveRange{}}, .pages = pages};
  settings.settle();
  show::Document document(output, settings, &standings);
  for (const EventGame& game : games) {
    if (game.record->moves.empty()) continue;
    const Verdict verdict = replay_one(*game.record);
    diagrams::Diagram diagram = describe({*game.record, verdict}, settings.diagram);
    show_official_result(diagram, game.official, {*game.record, verdict});
    show::Part part{.round = std::string((*game.record)[Field::round])};
    render(part, diagram, settings);
    document.add(part);
  }
  document.finish();
}

}  // namespace

PublishSummary publish_event(Job& job, const PublishOptions& options) {
  const std::string& directory = options.directory;
  if (directory.empty() || directory == "-") throw UsageError("give the folder to publish in, with -o");
  if (job.guard().is_named_input(directory))
    throw UsageError("the event's own folder is never changed; publish in another, or in one inside it");
  const auto path_of = [&](std::string_view name) { return path_in(directory, name); };
  const EventFolder folder(job);
  const Review review(folder.papers, options.rules);
  if (const std::size_t blocking = review.count_blocking(); blocking > 0)
    throw Failure(fmt::format("nothing is published, since {} still {}", counted(blocking, "question"),
                              blocking == 1 ? "blocks" : "block"));
  for (const std::vector<EventPaper>* papers : {&folder.papers.sheets, &folder.papers.lines}) {
    for (const EventPaper& paper : *papers) {
      const os::FileId place = os::status_of(path_in(directory_of(paper.origin.source), ".")).id;
      for (const std::string& output : {directory, path_of(published::archive)}) {
        if (is_directory(output) && os::status_of(output).id == place)
          throw UsageError(
              fmt::format("{} is one of the event's own files; publish in another folder", paper.origin.source));
      }
    }
  }
  if constexpr (diagrams::has_drawing_libraries) diagrams::load_drawing_libraries();
  const std::vector<OwnedRecord> results = review.results();
  const std::vector<EventGame> games = review.games();
  Standings standings = review.standings();
  diagrams::PageOptions pages = options.pages;
  pages.heading = standings.title = pages.heading.empty() ? standings.title : pages.heading;

  os::make_directories(directory);
  const std::unique_ptr<GameSink> list = open_sink(elo_format, path_of(published::results));
  const std::unique_ptr<GameSink> transcripts = open_sink(pgn_format, path_of(published::games));
  const auto add = [](const Record& record, const Format& format, GameSink& sink) {
    if (const std::string_view refusal = add_record(record, format, sink); !refusal.empty())
      throw Failure(fmt::format("nothing is published, since {} cannot be written: {}", players_of(record), refusal));
  };
  for (const OwnedRecord& result : results) add(*result, elo_format, *list);
  for (const EventGame& game : games) add(*game.record, pgn_format, *transcripts);
  EventArchive archive(job, path_of(published::archive), folder.names);
  const std::size_t archived = archive.add(games, path_of(published::games));
  Output page(path_of(published::standings));
  write_standings_page(standings, page);
  std::vector<Output*> files{&page};
  std::optional<Output> bulletin;
  if constexpr (diagrams::has_drawing_libraries) {
    write_bulletin(games, standings, pages, bulletin.emplace(path_of(published::bulletin)));
    files.push_back(&*bulletin);
  }
  for (GameSink* sink : {&archive.sink(), list.get(), transcripts.get()})
    std::ranges::copy(sink->finish(), std::back_inserter(files));
  if (job.observer().should_stop) throw Cancelled();
  Output::commit_together(files);
  for (const GameSink* sink : {&archive.sink(), list.get()}) {
    for (const std::string& note : sink->notes()) job.note(note);
  }
  for (const std::string& note : standings.notes) job.note(note);
  return {results.size(), games.size(), archived};
}

}  // namespace flipbook
