#include "cli/web/engine/desk.h"

#include <emscripten.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/correction.h"
#include "core/replay/replay.h"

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

void correct(Batch& batch, std::size_t index, const std::string& edits) {
  const Verdict verdict = replay_plainly(batch.records[index]).verdict;
  const std::vector<Suggestion>& suggestions = repair_of({batch.records[index], verdict}).suggestions;
  const auto accepted = std::ranges::find(suggestions, edits, [](const Suggestion& one) { return describe(one); });
  // Otherwise the game keeps its fault, which is reported again.
  if (accepted == suggestions.end()) return;
  rebuild(batch, index, [&](const Record& record, RecordBuilder& builder) { corrected(record, *accepted, builder); });
}

}  // namespace

Desk::Desk(Request request) : request_(std::move(request)), job_(ReadOptions{.threads = 1}, *this) {
  ReadOptions& options = job_.options();
  options.input.paths = request_.paths;
  options.input.encoding = request_.encoding;
  for (const TypedSheet& sheet : request_.sheets) options.input.memory_files.push_back({sheet.name, sheet.text});
  options.review = {.explains = true, .suggests_repair = false};
  options.amend = [this](Batch& batch, std::string_view source) { amend(batch, source); };
}

void Desk::amend(Batch& batch, std::string_view source) const {
  const auto sheet = std::ranges::find(request_.sheets, source, &TypedSheet::name);
  if (sheet != request_.sheets.end() && !batch.records.empty()) set_fields(batch, 0, *sheet);
  for (auto entry = request_.accepted.lower_bound({std::string(source), 0});
       entry != request_.accepted.end() && entry->first.first == source; ++entry) {
    const auto record = std::ranges::find(batch.records, entry->first.second, &Record::number);
    if (record != batch.records.end()) correct(batch, record - batch.records.begin(), entry->second);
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
  tell_progress(static_cast<double>(progress.games), static_cast<double>(progress.bytes));
}

void Desk::add_reports(JsonObject& answer) const {
  answer.group("messages", messages_).number("messageCount", message_count_);
  answer.group("findings", findings_).number("findingCount", finding_count_);
}

const Repair& repair_of(const Game& game) {
  static const Repair none;
  static std::map<std::string, Repair> known;
  if (!needs_repair(game) || !why_beyond_repair(game).empty()) return none;
  // A row of a spreadsheet means what its headings say, so its text alone would not do.
  const std::string key = fmt::format("{}\n{}", to_string(game.record.result), game.record.text);
  const auto found = known.find(key);
  return found != known.end() ? found->second : known[key] = repair_game(game, {});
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
