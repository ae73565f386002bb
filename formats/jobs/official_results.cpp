#include "formats/jobs/official_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/wording.h"
#include "core/record/date.h"
#include "core/record/listed.h"
#include "core/tournament/results_check.h"

namespace flipbook {
namespace {

/// Passes on what is wrong with a list, but not its progress or its count of games.
class ListObserver : public Observer {
 public:
  explicit ListObserver(Job& job) : job_(job) {}

  void on_findings(std::span<const PlacedFinding> findings) override {
    FindingList list(job_.options().review);
    for (const PlacedFinding& finding : findings) list.add(finding);
    job_.report(list);
  }

 private:
  Job& job_;
};

Finding finding_from(const PairingFinding& found) {
  return {found.fault, found.severity, found.message, found.move, found.square};
}

bool refines(std::string_view fuller, std::string_view own) {
  return to_string(parse_date(fuller)).starts_with(to_string(parse_date(own))) && parse_date(own).day == 0;
}

}  // namespace

Event read_results_list(Job& job, const std::string& path, std::vector<OwnedRecord>* lines) {
  job.add_side_input(path);
  Event list;
  ListObserver observer(job);
  const ReadOptions options{
      .input = {.paths = {path}, .encoding = job.options().input.encoding, .reads_results_lists = true}, .threads = 1};
  Job(options, observer).for_each([&](const Games& games, const Game& game) {
    if (lines != nullptr) lines->emplace_back(game.record);
    if (!game.record.details->malformed) list.add(game, games.origin_of(game.record));
  });
  if (list.pairings().empty()) throw Failure(path + ": there are no results in it");
  return list;
}

ResultsMatch match_and_tell(Job& job, const Event& games, const Event& list) {
  ResultsMatch match = match_results(games, list);
  const auto named = [](const Event& event) {
    const Occasion& first = event.occasions()[0];
    return first.event.empty() ? "" : " (" + std::string(trim(first.event + ' ' + first.date)) + ')';
  };
  if (!games.pairings().empty() && std::ranges::count(match.is_listed_occasion, true) == 0) {
    throw Failure(fmt::format("{}{} {}: it has hardly any of these {}{}", list.origin(list.pairings()[0]).source,
                              named(list), of_another_event, counted(games.pairings().size(), "game"),
                              games.occasions().size() == 1 ? named(games) : ""));
  }
  for (const NameMatch& name : match.inexact_names) {
    if (job.options().review.only_counts || name.listed == Player::unknown) continue;
    job.note(fmt::format("matched {} with '{}' {}",
                         name.name == 0 ? "a player without a name" : "'" + std::string(games.name(name.name)) + "'",
                         list.name(name.listed), to_string(name.likeness)));
  }
  return match;
}

void report_findings(Job& job, const Event& event, const std::vector<PairingFinding>& findings) {
  // A finding is large, so it stays where it is.
  std::vector<std::pair<std::size_t, const PairingFinding*>> order;
  order.reserve(findings.size());
  for (const PairingFinding& found : findings) order.emplace_back(found.pairing, &found);
  std::ranges::stable_sort(order);
  constexpr std::size_t at_once = 256;
  FindingList list(job.options().review);
  for (const auto& [index, found] : order) {
    const Pairing& pairing = event.pairings()[index];
    list.add({event.origin(pairing), event.players_text(pairing), finding_from(*found)});
    if (list.findings().size() == at_once) job.report(list);
  }
  job.report(list);
}

OfficialResults::OfficialResults(Job& job, ReadOptions& reading, const std::string& path, Amendments amendments)
    : job_(job), amendments_(amendments), list_(read_results_list(job, path, &lines_)) {
  try {
    match_games();
  } catch (const std::bad_alloc&) {
    const std::size_t count = std::exchange(games_, {}).pairings().size();
    throw Failure(
        fmt::format("there is no memory to compare {} or more with a results list, which takes up to 1 KiB for "
                    "each; --event or --year picks the list's own",
                    counted(count, "game")));
  }
  reading.amend = [this, earlier = reading.amend](Batch& batch, std::string_view source) {
    if (earlier) earlier(batch, source);
    amend(batch, source);
  };
}

void OfficialResults::match_games() {
  // A filter on the players must not hide the games that tell who is who.
  job_.preview(job_.options().filters.only({"event", "year"}), [&](const Games& games, const Game& game) {
    if (game.record.details->is_listed) return;
    indexes_[games.source().name].push_back({game.record.number, games_.pairings().size()});
    games_.add(game, games.origin_of(game.record));
  });
  // A file may be read twice, and its first reading counts.
  for (auto& [source, places] : indexes_) {
    if (!std::ranges::is_sorted(places)) std::ranges::sort(places);
  }
  match_ = match_and_tell(job_, games_, list_);
  findings_ = findings_of_games(games_, list_, match_);
  if (!std::ranges::is_sorted(findings_, {}, &PairingFinding::pairing))
    std::ranges::stable_sort(findings_, {}, &PairingFinding::pairing);
}

std::span<const PairingFinding> OfficialResults::findings_of_game(std::optional<std::size_t> game) const {
  if (!game) return {};
  return {std::ranges::lower_bound(findings_, *game, {}, &PairingFinding::pairing),
          std::ranges::upper_bound(findings_, *game, {}, &PairingFinding::pairing)};
}

std::optional<std::size_t> OfficialResults::index_of_game(std::string_view source, std::uint64_t number) const {
  const auto file = indexes_.find(source);
  if (file == indexes_.end()) return std::nullopt;
  const auto game = std::ranges::lower_bound(file->second, std::pair(number, std::size_t{0}));
  return game != file->second.end() && game->first == number ? std::optional(game->second) : std::nullopt;
}

bool OfficialResults::swaps_players(std::size_t game) const {
  const std::optional<LineMatch> fit = match_.lines[game];
  return amendments_.headers && fit &&
         has_players_swapped(list_.pairings()[fit->line], games_.pairings()[game], fit->is_turned);
}

void OfficialResults::amend(Batch& batch, std::string_view source) const {
  RecordBuilder builder(batch);
  for (std::size_t i = 0; i < batch.records.size(); ++i) {
    const Record record = batch.records[i];
    const std::optional<std::size_t> game = index_of_game(source, record.number);
    if (!game || !match_.lines[*game]) continue;
    builder.start_from_whole(record);
    amend(*game, builder);
    const Record amended = builder.finish(record.text);
    batch.records.pop_back();
    batch.records[i] = amended;
  }
}

void OfficialResults::amend(std::size_t game, RecordBuilder& builder) const {
  const LineMatch fit = match_.lines[game].value_or(LineMatch{});
  const Pairing& line = list_.pairings()[fit.line];
  if (builder.get(Field::round).empty()) builder.set(Field::round, list_.round_text(line));
  if (!amendments_.headers) return;
  const Occasion& occasion = list_.occasions()[line.occasion];
  if (builder.get(Field::event).empty()) builder.set(Field::event, occasion.event);
  if (builder.get(Field::date).empty() ||
      (parse_date(builder.get(Field::date)).year != 0 && refines(occasion.date_of_any_game, builder.get(Field::date))))
    builder.set(Field::date, occasion.date_of_any_game);
  const bool swaps = swaps_players(game);
  if (swaps) builder.swap_players();
  if (line.has_colours) builder.remove_tag(listed_tags::colours);
  for (const Colour colour : both_colours)
    amend_player(colour, line[fit.is_turned && !swaps ? opponent(colour) : colour], builder);
}

void OfficialResults::amend_player(Colour colour, Player listed, RecordBuilder& builder) const {
  const Field field = colour == Colour::black ? Field::black : Field::white;
  const std::string_view name = list_.name(listed);
  if ((amendments_.names || builder.get(field).empty()) && !name.starts_with('#'))
    builder.set(field, builder.keep(without_capitals(name)));
}

void OfficialResults::add_findings(const Games& games, const Game& game, FindingList& findings) const {
  const std::optional<std::size_t> index = index_of_game(games.source().name, game.record.number);
  if (!index) return;
  for (const PairingFinding& found : findings_of_game(index)) {
    Finding finding = finding_from(found);
    if (finding.fault == Fault::colours_swapped && swaps_players(*index)) {
      finding.severity = Severity::warning;
      finding.message += ", so the players have changed places";
    }
    findings.add(games, game, finding);
  }
}

bool OfficialResults::differs(const Games& games, const Game& game) const {
  const std::optional<std::size_t> index = index_of_game(games.source().name, game.record.number);
  return std::ranges::any_of(findings_of_game(index), [](const PairingFinding& found) {
    return found.fault == Fault::result_differs || found.fault == Fault::colours_swapped;
  });
}

std::optional<OfficialOutcome> OfficialResults::result_of(const Games& games, const Game& game) const {
  const std::optional<std::size_t> index = index_of_game(games.source().name, game.record.number);
  const std::optional<LineMatch> fit = index ? match_.lines[*index] : std::nullopt;
  if (!index || !fit) return std::nullopt;
  const Pairing& line = list_.pairings()[fit->line];
  if (!line.winner) return std::nullopt;
  const bool is_turned = fit->is_turned && !swaps_players(*index);
  const Result result = is_turned ? reversed(line.result()) : line.result();
  return OfficialOutcome{result, line.has_colours ? std::optional(!is_turned) : std::nullopt};
}

std::vector<OwnedRecord> OfficialResults::completed_lines() const {
  std::vector<OwnedRecord> lines;
  std::size_t next = 0;
  for (const OwnedRecord& own : lines_) {
    Record line = *own;
    const std::optional<std::size_t> index = line.details->malformed ? std::nullopt : match_.games[next++];
    const std::optional<LineMatch> fit = index ? match_.lines[*index] : std::nullopt;
    if (index && fit && !line.result.is_known()) {
      const Result result = games_.pairings()[*index].result();
      line.result = fit->is_turned ? reversed(result) : result;
    }
    lines.emplace_back(line);
  }
  return lines;
}

void OfficialResults::report_missing_sheets() const {
  const Filters& filters = job_.options().filters;
  if (filters.has_only({"event", "year", "date", "round"}))
    report_findings(job_, list_, findings_of_lines(list_, match_, filters.ranges_of("round")));
}

void OfficialResults::note_differences() const {
  std::uint64_t others = 0;
  for (const PairingFinding& finding : findings_) {
    const std::size_t game = finding.pairing;
    const Pairing& pairing = games_.pairings()[game];
    if (finding.fault != Fault::colours_swapped || !swaps_players(game)) {
      ++others;
    } else if (!job_.options().review.only_counts) {
      job_.note(fmt::format("{} ({}): the players change places, since {}", to_string(games_.origin(pairing)),
                            games_.players_text(pairing), finding.message));
    }
  }
  if (others > 0)
    job_.note(fmt::format("the games and the list disagree in {}", counted(others, "place")),
              "'check --results' shows them");
}

}  // namespace flipbook
