#include "cli/web/engine/desk.h"

#include <emscripten.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/correction.h"
#include "core/replay/replay.h"
#include "formats/jobs/official_results.h"

// NOLINTNEXTLINE
EM_JS(void, tell_progress, (double games, double bytes), { Module["onProgress"](games, bytes); });

namespace flipbook::web {
namespace {

/// More than anybody reads. The rest are counted.
constexpr std::uint64_t most_findings = 2000;
constexpr std::uint64_t most_messages = 200;

struct Enough {};

/// Replaces a record with the one that `build` adds to the batch.
template <class Build>
void rebuild(Batch& batch, std::size_t index, Build build) {
  const Record record = batch.records[index];
  RecordBuilder builder(batch);
  build(record, builder);
  batch.records[index] = batch.records.back();
  batch.records[index].number = record.number;
  batch.records.pop_back();
}

void set_fields(Batch& batch, std::size_t index, const TypedSheet& sheet) {
  rebuild(batch, index, [&](const Record& record, RecordBuilder& builder) {
    builder.start_from_whole(record);
    for (const auto& [field, value] : sheet.fields) builder.set(field, trim(value));
    builder.finish(record.text);
  });
}

/// Each is worked out once.
const Repair& remembered_repair(const Game& game, const std::optional<OfficialOutcome>& listed) {
  static const Repair none;
  static std::map<std::string, Repair> known;
  if ((!listed && !needs_repair(game)) || !why_beyond_repair(game).empty()) return none;
  // A row of a spreadsheet means what its headings say, so its text alone would not do.
  std::string key = fmt::format("{}\n{}\n{}", to_string(game.record.result), players_of(game.record), game.record.text);
  if (listed) {
    key += fmt::format("\n{} {} {}", to_string(listed->result), to_string(listed->result.ending),
                       listed->has_same_colours ? int{*listed->has_same_colours} : -1);
  }
  const auto found = known.find(key);
  if (found != known.end()) return found->second;
  return known[key] = listed ? repair_game(game, *listed, RepairOptions{}) : repair_game(game, RepairOptions{});
}

/// If it is no longer among the suggestions, the game keeps its fault, which is reported again.
void correct(Batch& batch, std::size_t index, const std::string& edits, const std::optional<OfficialOutcome>& listed) {
  const Verdict verdict = replay_plainly(batch.records[index]).verdict;
  // The list may have come after the decision.
  for (const auto& basis : {listed, std::optional<OfficialOutcome>()}) {
    const std::vector<Suggestion>& suggestions = remembered_repair({batch.records[index], verdict}, basis).suggestions;
    const auto accepted = std::ranges::find(suggestions, edits, [](const Suggestion& one) { return describe(one); });
    if (accepted == suggestions.end()) continue;
    return rebuild(batch, index,
                   [&](const Record& record, RecordBuilder& builder) { corrected(record, *accepted, builder); });
  }
}

}  // namespace

Desk::Desk(Request request) : request_(std::move(request)), job_(ReadOptions{.threads = 1}, *this) {
  ReadOptions& options = job_.options();
  options.input.paths = request_.paths;
  options.input.encoding = request_.encoding;
  for (const TypedSheet& sheet : request_.sheets) options.input.memory_files.push_back({sheet.name, sheet.text});
  options.review = {.explains = true, .suggests_repair = false};
  consult_results_list();
  options.amend = [this](Batch& batch, std::string_view source) {
    set_sheet_fields(batch, source);
    make_corrections(batch, source);
  };
}

void Desk::consult_results_list() {
  if (request_.results_path.empty() || (request_.accepted.empty() && request_.game.first.empty())) return;
  ReadOptions options = job_.options();
  options.review.only_counts = true;
  options.amend = [this](Batch& batch, std::string_view source) { set_sheet_fields(batch, source); };
  DeafObserver deaf;
  Job quiet(options, deaf);
  try {
    ReadOptions unused;
    const OfficialResults official(quiet, unused, request_.results_path, {});
    quiet.for_each([&](const Games& games, const Game& game) {
      const GameName name{games.source().name, game.record.number};
      const bool is_corrected = request_.accepted.contains(name);
      if (name != request_.game && !is_corrected) return;
      if (const auto listed = official.result_of(games, game)) listed_.emplace(name, *listed);
      if (!is_corrected) named_game_differs_ = official.differs(games, game);
    });
  } catch (const Failure&) {
    // The check tells what is wrong with the list.
    listed_.clear();
  }
}

std::optional<OfficialOutcome> Desk::listed_for(const GameName& name) const {
  const auto found = listed_.find(name);
  return found != listed_.end() ? std::optional(found->second) : std::nullopt;
}

bool Desk::is_faulty(const Game& game) const { return needs_repair(game) || named_game_differs_; }

const Repair& Desk::repair_of(const Game& game) const {
  return remembered_repair(game, is_faulty(game) ? listed_for(request_.game) : std::nullopt);
}

void Desk::set_sheet_fields(Batch& batch, std::string_view source) const {
  const auto sheet = std::ranges::find(request_.sheets, source, &TypedSheet::name);
  if (sheet != request_.sheets.end() && !batch.records.empty()) set_fields(batch, 0, *sheet);
}

void Desk::make_corrections(Batch& batch, std::string_view source) const {
  for (auto entry = request_.accepted.lower_bound({std::string(source), 0});
       entry != request_.accepted.end() && entry->first.first == source; ++entry) {
    const auto record = std::ranges::find(batch.records, entry->first.second, &Record::number);
    if (record != batch.records.end())
      correct(batch, record - batch.records.begin(), entry->second, listed_for(entry->first));
  }
}

void Desk::read_while(const std::function<bool(const Games&, const Game&)>& visit) {
  try {
    job_.for_each([&](const Games& games, const Game& game) {
      if (!visit(games, game)) throw Enough();
    });
  } catch (const Enough&) {
    return;
  }
}

void Desk::add_message(const InputMessage& message) {
  if (++message_count_ > most_messages) return;
  messages_.add(JsonObject().flag("isFailure", message.is_failure).text("text", printable(message.text)));
}

void Desk::on_findings(std::span<const PlacedFinding> findings) {
  for (const PlacedFinding& placed : findings) {
    if (++finding_count_ <= most_findings) findings_.add(to_json(placed));
  }
}

void Desk::before_delivery(Progress progress) {
  if (shows_progress_) tell_progress(static_cast<double>(progress.games), static_cast<double>(progress.bytes));
}

void Desk::add_reports(JsonObject& answer) const {
  answer.group("messages", messages_).number("messageCount", message_count_);
  answer.group("findings", findings_).number("findingCount", finding_count_);
}

JsonObject to_json(const PlacedFinding& placed) {
  const Finding& finding = placed.finding;
  JsonObject json;
  json.text("source", placed.origin.source).number("game", placed.origin.game);
  json.number("line", placed.origin.place.line).number("column", placed.origin.place.column);
  json.text("severity", finding.severity == Severity::error ? "error" : "warning")
      .text("code", to_string(finding.fault));
  json.number("move", finding.move).text("square", finding.square ? to_string(*finding.square) : "");
  json.text("players", printable(placed.players)).text("message", printable(finding.message));
  json.text("correction", placed.correction);
  if (!placed.excerpt) return json;
  JsonArray parts;
  for (const std::string& part : {placed.excerpt->before, placed.excerpt->marked, placed.excerpt->after})
    parts.add(printable(part));
  json.group("excerpt", parts);
  return json;
}

}  // namespace flipbook::web
