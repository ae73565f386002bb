#include "cli/web/engine/desk.h"

#include <emscripten.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/web/engine/disk.h"
#include "cli/web/engine/page_words.h"
#include "cli/web/engine/parsed_ahead.h"
#include "core/replay/replay.h"
#include "formats/jobs/event/event_folder.h"
#include "formats/tables/rulings_file.h"

// NOLINTNEXTLINE
EM_JS(void, tell_progress, (double games, double bytes), { Module["onProgress"](games, bytes); });

namespace flipbook::web {
namespace {

/// More than anybody reads. The rest are counted.
constexpr std::uint64_t most_findings = 2000;
constexpr std::uint64_t most_messages = 200;

struct Enough {};

/// Most requests are about the same folder as the one before, and reviewing it takes a search for each faulty sheet.
class RememberedEvent : private Observer {
 public:
  void bring_up_to(const Request& request) {
    std::string state = fmt::format("{}\n{}\n{}", request.edition, request.encoding, request.rulings);
    if (state == state_) return;
    state_.clear();
    messages.clear();
    reviewed.reset();
    Job job({.input = {.paths = {std::string(event_path)}, .encoding = request.encoding}, .threads = 1}, *this);
    job.options().input.block_bytes = page_block_bytes;
    job.options().parse = parse_unless_done;
    try {
      reviewed.emplace(EventFolder(job).papers);
    } catch (const std::runtime_error& error) {
      messages.push_back({true, error.what()});
    }
    state_ = std::move(state);
  }

  std::optional<Reviewed> reviewed;
  std::vector<InputMessage> messages;

 private:
  void on_message(const InputMessage& message) override { messages.push_back(message); }
  bool wants_advice_on_options() const override { return false; }

  std::string state_;
};

}  // namespace

Desk::Desk(Request request) : request_(std::move(request)), job_(ReadOptions{.threads = 1}, *this) {
  ReadOptions& options = job_.options();
  options.input.paths = request_.paths;
  options.input.encoding = request_.encoding;
  options.input.block_bytes = page_block_bytes;
  options.parse = parse_unless_done;
  options.review = {.explains = true, .suggests_repair = false};
}

void Desk::take_rulings() {
  const std::string name(rulings_file_name);
  if (request_.is_event)
    request_.rulings.empty() ? os::remove(name.c_str()) : put_file(name, with_ruling("", "", {}) + request_.rulings);
  rulings_ = parse_rulings(request_.rulings, name);
  if (rulings_.empty() && request_.game.first.empty()) return;
  job_.options().amend = [this](Batch& batch, std::string_view source) { apply_rulings(batch, source); };
}

const Reviewed* Desk::event() {
  static RememberedEvent remembered;
  if (!request_.is_event) return nullptr;
  remembered.bring_up_to(request_);
  for (const InputMessage& message : remembered.messages) add_message(message);
  return remembered.reviewed ? &*remembered.reviewed : nullptr;
}

void Desk::apply_rulings(Batch& batch, std::string_view source) {
  std::vector<std::uint64_t> dropped;
  for (std::size_t index = 0; index < batch.records.size(); ++index) {
    const Record record = batch.records[index];
    const bool is_named = record.number == request_.game.second && source == request_.game.first;
    // Only a faulty game has a question of its own.
    if (!is_named && (rulings_.empty() || !replay_plainly(record).verdict.has_error())) continue;
    EventPapers papers{.sheets = {lone_paper(record, source)}};
    const std::string key = paper_key(papers.sheets[0]);
    std::ranges::copy_if(rulings_, std::back_inserter(papers.rulings),
                         [&](const Ruling& ruling) { return ruling.sheet_key == key; });
    if (!is_named && papers.rulings.empty()) continue;
    const Reviewed*& lone = lone_by_name_[{std::string(source), record.number}];
    if (lone == nullptr) lone = &lone_games_.emplace_back(std::move(papers));
    if (std::ranges::none_of(lone->review.questions(), [](const Question& one) { return one.ruling.has_value(); }))
      continue;
    if (lone->review.sheet(0) == nullptr) dropped.push_back(record.number);
    batch.records[index] = lone->shown_sheet(0);
    batch.records[index].number = record.number;
    batch.records[index].text = record.text;
  }
  std::erase_if(batch.records, [&](const Record& record) { return std::ranges::count(dropped, record.number) > 0; });
}

std::vector<Ruling> Desk::unused_rulings() const {
  std::vector<Ruling> unused = rulings_;
  for (const Reviewed& lone : lone_games_) {
    for (const Ruling& own : lone.papers.rulings)
      std::erase_if(unused, [&](const Ruling& ruling) { return ruling.id == own.id; });
  }
  return unused;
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

void Desk::stop_listing_early() {
  lists_all_it_counts_ = true;
  job_.options().review.most_listed = most_findings;
}

void Desk::add_message(const InputMessage& message) {
  // A job that cannot have the event goes on with its files, and meets the same list again.
  if (contains(message.text, of_another_event) && std::exchange(has_refused_list_, true)) return;
  if (++message_count_ > most_messages) return;
  messages_.add(JsonObject().flag("isFailure", message.is_failure).text("text", page_words(message.text)));
}

void Desk::on_findings(std::span<const PlacedFinding> findings) {
  for (const PlacedFinding& placed : findings) {
    if (++finding_count_ <= most_findings) findings_.add(to_json(placed));
  }
  has_enough_findings = lists_all_it_counts_ && finding_count_ >= most_findings;
}

void Desk::before_delivery(Progress progress) {
  if (shows_progress_) tell_progress(static_cast<double>(progress.games), static_cast<double>(progress.bytes));
}

void Desk::add_reports(JsonObject& answer) const {
  const Tally& tally = job_.tally();
  answer.group("messages", messages_).number("messageCount", message_count_);
  answer.group("findings", findings_)
      .number("findingCount", std::max(finding_count_, has_enough_findings ? tally.errors + tally.warnings : 0));
}

JsonObject to_json(const PlacedFinding& placed) {
  const Finding& finding = placed.finding;
  JsonObject json;
  json.text("source", placed.origin.source).number("game", placed.origin.game);
  json.number("line", placed.origin.place.line).number("column", placed.origin.place.column);
  json.text("severity", finding.severity == Severity::error ? "error" : "warning")
      .text("code", to_string(finding.fault));
  json.number("move", finding.move).text("square", finding.square ? to_string(*finding.square) : "");
  json.text("players", printable(placed.players)).text("message", page_words(finding.message));
  json.text("correction", page_words(placed.correction));
  if (!placed.excerpt) return json;
  JsonArray parts;
  for (const std::string& part : {placed.excerpt->before, placed.excerpt->marked, placed.excerpt->after})
    parts.add(printable(part));
  json.group("excerpt", parts);
  return json;
}

}  // namespace flipbook::web
