#include "formats/jobs/standings.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/base/wording.h"
#include "core/record/listed.h"
#include "core/replay/replay.h"
#include "core/tournament/event_checks.h"
#include "core/tournament/results_check.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/repeated_lines.h"
#include "formats/reports/standings_report.h"

namespace flipbook {
namespace {

/// Holds a list's lines back for as long as they may be one event's, whose files can repeat one another.
class LineGatherer {
 public:
  explicit LineGatherer(Event& list) : list_(list) {}

  void add(const Game& game, const Origin& origin, const Format* format) {
    if (is_one_event_ && !(agrees(event_, game.record[Field::event]) &&
                           agrees(dates_[format], game.record[Field::date]) && held_.size() < most_event_lines)) {
      is_one_event_ = false;
      finish();
    }
    is_one_event_ ? held_.push_back({OwnedRecord(game.record), origin}) : list_.add(game, origin);
  }

  void finish() {
    if (is_one_event_ && !held_.empty() && held_.front().origin.source != held_.back().origin.source)
      merge_repeated_lines(held_);
    for (const ListLine& line : std::exchange(held_, {}))
      list_.add({*line.record, replay_one(*line.record)}, line.origin);
  }

 private:
  static constexpr std::size_t most_event_lines = 20'000;

  static bool agrees(std::string& known, std::string_view value) {
    if (known.empty()) known = value;
    return value.empty() || value == known;
  }

  Event& list_;
  std::vector<ListLine> held_;
  std::string event_;
  /// A work file and the results file made from it need not give the same day.
  std::map<const Format*, std::string> dates_;
  bool is_one_event_ = true;
};

Standings standings_from_games(Job& job, const Event& games, const StandingRules& rules) {
  std::vector<PairingFinding> findings;
  find_repeated_games(games, findings);
  std::vector<std::size_t> counted_games(games.pairings().size());
  std::iota(counted_games.begin(), counted_games.end(), 0);
  for (PairingFinding& finding : findings) {
    if (finding.severity != Severity::error || finding.fault == Fault::twice_in_round) continue;
    finding.message += "; only that one counts";
    counted_games[finding.pairing] = counted_games.size();
  }
  std::erase(counted_games, counted_games.size());
  std::vector<Pairing> pairings;
  pairings.reserve(counted_games.size());
  for (const std::size_t game : counted_games) pairings.push_back(games.pairings()[game]);
  find_other_spellings(games, findings);
  find_missing_games(games, findings);
  Standings standings = standings_of(games, pairings, rules);
  for (const PairingFinding& finding : standings.findings)
    findings.emplace_back(finding).pairing = counted_games[finding.pairing];
  report_findings(job, games, findings);
  return standings;
}

/// A game fills in what its line leaves open.
void complete(Pairing& line, const Pairing& game, bool is_turned) {
  if (!game.winner || states_result(line, game, is_turned) == false) return;
  if (!line.winner) line.ending = game.ending;
  line.winner = is_turned ? reversed(*game.winner) : game.winner;
  if (!line.discs && game.discs) line.discs = is_turned ? game.discs->reversed() : game.discs;
}

Standings standings_from_list(Job& job, const Event& games, const Event& list, const StandingRules& rules) {
  const ResultsMatch match = match_and_tell(job, games, list);
  std::vector<Pairing> lines = match.lines.empty() ? std::vector<Pairing>() : list.pairings();
  for (std::size_t game = 0; game < match.lines.size(); ++game) {
    if (const std::optional<LineMatch> fit = match.lines[game])
      complete(lines[fit->line], games.pairings()[game], fit->is_turned);
  }
  Standings standings = standings_of(list, lines.empty() ? list.pairings() : lines, rules);
  std::vector<PairingFinding> findings = standings.findings;
  find_repeated_games(list, findings);
  report_findings(job, list, findings);
  if (const std::size_t differences = findings_of_games(games, list, match).size(); differences > 0)
    job.note(fmt::format("the list counts, and the games disagree with it in {}", counted(differences, "place")),
             "'check --results' shows them");
  std::map<Player, std::uint32_t> own_names;
  for (const NameMatch& name : match.inexact_names) own_names.emplace(name.listed, name.name);
  for (Standing& row : standings.rows) {
    // Some lists have only numbers.
    if (row.player.starts_with('#') && own_names[row.number] != 0) row.player = games.name(own_names[row.number]);
  }
  return standings;
}

}  // namespace

Standings work_out_standings(Job& job, const std::string& results_path, StandingRules rules) {
  ReadOptions reading = job.options();
  Filters& filters = reading.filters;
  if (rules.rounds.empty()) rules.rounds = filters.ranges_of("round");
  if (!filters.has_only({"event", "year", "date", "round"}))
    job.note("the filters leave games out, so these are not the standings of the whole event");
  // The later rounds are read too, since a list's totals show its byes only with them.
  filters = filters.without("round");
  reading.input.reads_results_lists = results_path.empty();
  Event list = results_path.empty() ? Event() : read_results_list(job, results_path);
  Event games;
  LineGatherer lines(list);
  job.for_each(reading, [&](const Games& block, const Game& game) {
    const Record& record = game.record;
    const bool is_line = block.source().reader->is_results_list() || record.details->is_listed ||
                         (!record.is_played() && !record.tag(listed_tags::id[Colour::black]).empty());
    if (!is_line) {
      games.add(game, block.origin_of(record));
    } else if (results_path.empty() && !record.details->malformed) {
      lines.add(game, block.origin_of(record), block.source().format);
    }
  });
  lines.finish();
  Standings standings =
      list.pairings().empty() ? standings_from_games(job, games, rules) : standings_from_list(job, games, list, rules);
  if (standings.rows.empty() && !job.has_failed()) {
    throw Failure(
        rules.rounds.empty()
            ? "there are no standings, since no game has both a result and a player's name"
            : "there are no results in those rounds; without rounds in the records, --results takes them from a list");
  }
  for (const std::string& note : standings.notes) job.note(note);
  if (!standings.finals.readings.empty())
    job.note(unclear_finals_text(standings.finals), "--finals and the number of a reading settles it");
  if (!rules.finals_reading.empty() && !standings.finals.readings.empty())
    throw UsageError(fmt::format("{} is none of the readings of the finals", quoted_briefly(rules.finals_reading)));
  return standings;
}

void write_standings(Job& job, StandingsOptions options) {
  options.table.settle({"html", "pdf"});
  const std::unique_ptr<Output> output = job.open_output(options.table.path);
  if (options.table.format == "pdf" && (!diagrams::has_drawing_libraries || output->is_terminal()))
    throw UsageError(diagrams::has_drawing_libraries
                         ? "pdf is binary; give a file with -o"
                         : "this flipbook was built without Cairo, so it has no pdf; it has html");
  Standings standings = work_out_standings(job, options.results_path, options.rules);
  if (!options.pages.heading.empty()) standings.title = options.pages.heading;
  options.pages.heading = standings.title;
  if (options.table.format == "html") {
    write_standings_page(standings, *output);
  } else if (options.table.format == "pdf") {
    if constexpr (diagrams::has_drawing_libraries) {
      const auto bulletin =
          diagrams::start_bulletin(options.pages, [&](std::string_view bytes) { output->write(bytes); });
      add_standings_pages(standings, options.pages.paper, *bulletin);
      bulletin->finish();
    }
  } else if (std::string note = print_standings(standings, options.is_crosstable, options.table, *output);
             !note.empty()) {
    job.note(std::move(note));
  }
  job.commit(*output);
}

}  // namespace flipbook
