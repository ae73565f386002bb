#include "formats/jobs/show/bulletin.h"

#include <algorithm>
#include <map>

#include "core/record/listed.h"
#include "formats/jobs/standings.h"

namespace flipbook::show {
namespace {

bool are_games_of_one_tournament(Job& job) {
  // A bulletin's diagrams wait in memory, to be put in the order of the rounds.
  constexpr std::size_t most_games = 5000;
  if (!job.options().filters.has_only({"event", "year", "date", "round"})) return false;
  Event event;
  try {
    job.preview(job.options().filters.without("round"), [&](const Games& /*games*/, const Game& game) {
      event.add(game, {});
      const Pairing& last = event.pairings().back();
      if (!event.round(last).is_known() || last.occasion > 0 || last[Colour::black] == Player::unknown ||
          event.pairings().size() > most_games)
        throw Cancelled();
    });
  } catch (const Cancelled&) {
    return false;
  }
  return event.pairings().size() > 1 && std::ranges::any_of(event.pairings(), [&](const Pairing& pairing) {
           return pairing.winner && event.round(pairing).number();
         });
}

}  // namespace

std::optional<Standings> bulletin_standings(Job& job, const Settings& settings) {
  if (!settings.has_standings || settings.pages.per_page == 1 ||
      (settings.results_path.empty() && !are_games_of_one_tournament(job)))
    return std::nullopt;
  ReadOptions options = job.completed(job.options());
  options.filters = options.filters.only({"event", "year", "date"});
  StandingRules rules = settings.rules;
  if (const Ranges asked = job.options().filters.ranges_of("round"); !asked.empty())
    rules.rounds.add("1-" + std::to_string(asked.last_end()));
  DeafObserver observer;
  Job quiet(options, observer);
  Standings standings = work_out_standings(quiet, settings.results_path, rules);
  for (const std::string& note : standings.notes) job.note(note);
  return standings;
}

std::vector<diagrams::Diagram> sheets_for_pairings(Job& job, const Settings& settings, Shape shape) {
  ReadOptions reading = job.options();
  if (!settings.results_path.empty()) {
    job.add_side_input(settings.results_path);
    reading.input = {.paths = {settings.results_path}, .encoding = job.options().input.encoding};
  }
  reading.input.reads_results_lists = true;
  std::vector<diagrams::Diagram> sheets;
  std::map<std::string, int> tables;
  job.for_each(reading, [&](const Games& /*games*/, const Game& game) {
    const Record& record = game.record;
    if (record.result.ending == Ending::bye || record.details->malformed) return;
    std::optional<diagrams::Caption>& caption =
        sheets.emplace_back(describe_score_sheet(shape, settings.diagram)).caption;
    const int next_table = ++tables[Round(record[Field::round]).key()];
    // With some games filtered out, counting would give the wrong tables.
    const bool can_count = job.options().filters.has_only({"event", "year", "date", "round"});
    const std::string_view table = record.tag(listed_tags::table);
    if (!caption) return;
    caption->black = record[Field::black];
    caption->white = record[Field::white];
    caption->occasion = settings.pages.heading.empty() ? record[Field::event] : settings.pages.heading;
    caption->round = record[Field::round];
    caption->table = table.empty() && can_count ? std::to_string(next_table) : std::string(table);
  });
  if (sheets.empty() && !job.has_failed()) job.fail("there is no pairing to make a sheet for");
  return sheets;
}

}  // namespace flipbook::show
