#include "formats/read/findings.h"

#include <numeric>

#include "core/analysis/correction.h"
#include "core/base/unicode.h"

namespace flipbook {
namespace {

Excerpt excerpt_at(std::string_view line, const char* byte) {
  constexpr std::size_t bytes_before = 50;
  constexpr std::size_t bytes_after = 20;
  constexpr std::string_view gap = "...";
  const auto continues_character = [&](std::size_t at) { return (line[at] & 0xc0) == 0x80; };
  const auto at = static_cast<std::size_t>(byte - line.data());
  std::size_t from = at > bytes_before + gap.size() ? at - bytes_before : 0;
  std::size_t to = std::min(line.size(), std::max(at, bytes_before) + bytes_after);
  while (from < at && continues_character(from)) ++from;
  while (to < line.size() && continues_character(to)) ++to;
  std::string_view rest = line.substr(at, to - at);
  if (!rest.empty()) take_character(rest);
  take_while(rest, is_digit);
  return {std::string(from > 0 ? gap : "").append(line.substr(from, at - from)),
          std::string(between(byte, rest.data())), std::string(rest).append(to < line.size() ? gap : "")};
}

std::string likeliest_correction(const Game& game) {
  if (!needs_repair(game) || !why_beyond_repair(game).empty()) return {};
  const Repair repair = repair_game(game, {.most_suggestions = 1, .budget = RepairOptions::quick_budget});
  if (repair.suggestions.empty() || repair.unexplained > 0.5) return {};
  return describe(repair.suggestions[0]) +
         (repair.equally_good > 1 || repair.is_disputed ? " ('flipbook repair' lists others as good)" : "");
}

}  // namespace

std::uint64_t Tally::games() const { return std::accumulate(by_status.begin(), by_status.end(), std::uint64_t{0}); }

void Tally::add(const Tally& other) {
  for (std::size_t i = 0; i < by_status.size(); ++i) by_status[i] += other.by_status[i];
  moves += other.moves;
  passes += other.passes;
  errors += other.errors;
  warnings += other.warnings;
  refusals += other.refusals;
}

void FindingList::review(const Games& games) {
  // Apart from the list's own, so that the loop can keep it in registers.
  Tally sound;
  sound.by_status[0] = games.size();
  for (const Game game : games) {
    sound.moves += game.verdict.moves;
    sound.passes += game.verdict.passes;
    if (game.verdict.status == Status::ok && !has_findings(game)) [[likely]]
      continue;
    --sound.by_status[0];
    ++tally_.by_status[static_cast<std::size_t>(game.verdict.status)];
    const bool is_only_unfinished = game.verdict.status == Status::unfinished && game.record.details->problems.empty();
    const bool only_counts = options_.only_counts || findings_.size() >= options_.most_listed;
    if (is_only_unfinished && (!options_.lists_unfinished || only_counts)) {
      ++tally_.warnings;
      continue;
    }
    if (only_counts) {
      for (const Problem& problem : game.record.details->problems) count(problem.fault, problem.severity);
      if (game.verdict.fault != Fault::none) count(game.verdict.fault, severity_of(game.verdict));
      continue;
    }
    const std::size_t before = findings_.size();
    for (Finding& finding : findings_of(game, options_.scoring)) add(games, game, std::move(finding));
    if (options_.explains && options_.suggests_repair && findings_.size() > before)
      findings_.back().correction = likeliest_correction(game);
  }
  tally_.add(sound);
}

Severity FindingList::count(Fault fault, Severity severity) {
  if (options_.judges_lists && is_list_fault(fault)) severity = Severity::error;
  ++(severity == Severity::error ? tally_.errors : tally_.warnings);
  if (severity == Severity::error && is_refusal(fault)) ++tally_.refusals;
  return severity;
}

void FindingList::add(const Games& games, const Game& game, Finding finding) {
  finding.severity = count(finding.fault, finding.severity);
  if (options_.only_counts) return;
  const char* byte = games.byte_of(game.record, finding);
  const bool points_within = !games.source().format->is_binary && (finding.ply || finding.place != nullptr);
  finding.place = nullptr;
  PlacedFinding& placed = findings_.emplace_back();
  placed.origin = {games.source().name, game.record.number, games.place_of(byte)};
  placed.players = players_of(game.record);
  placed.finding = std::move(finding);
  if (options_.explains && points_within) placed.excerpt = excerpt_at(games.line_at(byte), byte);
}

void FindingList::add(PlacedFinding placed) {
  placed.finding.severity = count(placed.finding.fault, placed.finding.severity);
  if (!options_.only_counts) findings_.push_back(std::move(placed));
}

void FindingList::add_sequel(const Game& game, std::string_view lines) {
  const auto last = std::find_if(findings_.rbegin(), findings_.rend(),
                                 [&](const PlacedFinding& one) { return one.origin.game == game.record.number; });
  if (last != findings_.rend()) last->sequel += lines;
}

void FindingList::sort() {
  const auto is_earlier = [](const PlacedFinding& a, const PlacedFinding& b) { return a.origin.game < b.origin.game; };
  if (!std::is_sorted(findings_.begin(), findings_.end(), is_earlier))
    std::stable_sort(findings_.begin(), findings_.end(), is_earlier);
}

void FindingList::clear() {
  tally_ = {};
  findings_.clear();
}

}  // namespace flipbook
