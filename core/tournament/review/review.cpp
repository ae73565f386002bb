#include "core/tournament/review/review.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/wording.h"
#include "core/names/names.h"
#include "core/query/property.h"
#include "core/record/listed.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"

namespace flipbook {
namespace {

/// Leaves out what a volunteer may add later without changing the game, such as the date or a remark.
TextDigest content_of(const EventPaper& paper) {
  const Record& record = *paper.record;
  // One format has a margin where another has the score.
  const std::optional<Score> score = recorded_outcome(record).score;
  const Result result = score && record.result.ending == Ending::played_out ? Result::of(*score) : record.result;
  TextDigest content;
  content << record[Field::black] << "\n" << record[Field::white] << "\n" << Round(record[Field::round]).key() << "\n";
  content << result_text(result) << "\n" << transcript_of(record.moves) << "\n";
  if (record.details->sheet != nullptr)
    return content << fmt::format("{}", fmt::join(record.details->sheet->cells, " "));
  return content << trim(paper.text);
}

std::string key_of_copy(TextDigest content, int copy) { return (content << "\n" << std::to_string(copy)).key(); }

/// Papers that are alike are told apart by their order.
class Keys {
 public:
  std::string of(const EventPaper& paper) {
    const TextDigest content = content_of(paper);
    const std::uint64_t hash = content.hash();
    return key_of_copy(content, ++copies_.entry({reinterpret_cast<const char*>(&hash), sizeof hash}, 0));
  }

 private:
  KeyMap<int> copies_;
};

std::vector<Verdict> verdicts_on(const std::vector<EventPaper>& papers) {
  std::vector<Record> records;
  records.reserve(papers.size());
  for (const EventPaper& paper : papers) records.push_back(*paper.record);
  std::vector<Verdict> verdicts(records.size());
  replay(records, verdicts);
  return verdicts;
}

void put_worst_first(std::vector<Question>& questions) {
  // A question is large, so it is moved only once.
  std::vector<std::tuple<Topic, bool, std::optional<int>, std::size_t>> order;
  order.reserve(questions.size());
  for (const Question& question : questions) {
    const std::optional<int> round = Round(question.round).number();
    order.emplace_back(question.topic, !round, round, order.size());
  }
  if (std::ranges::is_sorted(order)) return;
  std::ranges::sort(order);
  std::vector<Question> sorted;
  sorted.reserve(questions.size());
  for (const auto& place : order) sorted.push_back(std::move(questions[std::get<std::size_t>(place)]));
  questions = std::move(sorted);
}

}  // namespace

std::string paper_key(const EventPaper& paper, int copy) { return key_of_copy(content_of(paper), copy); }

Review::Review(const EventPapers& papers, StandingRules rules) : papers_(papers), rules_(std::move(rules)) {
  take_papers();
  apply_drops_and_pairings();
  match();
  ask_about_illegal_sheets();
  // Only a ruling changes a sheet.
  if (!papers_.rulings.empty()) match();
  if (lines_.empty()) ask_about_spellings();
  ask_about_copies();
  ask_about_names();
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    if (sheets_[sheet].is_dropped || !sheets_[sheet].verdict.is_sound()) continue;
    sheets_[sheet].line ? ask_about_result(sheet) : ask_about_own_result(sheet);
  }
  if (has_changed_results_) follow_changed_results();
  ask_about_missing_names();
  ask_about_unlisted_sheets();
  note_sheet_warnings();
  ask_about_archive_numbers();
  note_list_faults();
  rank();
  note_lapsed_rulings();
  put_worst_first(questions_);
}

std::size_t Review::count_blocking() const {
  return static_cast<std::size_t>(std::ranges::count_if(questions_, &Question::is_blocking));
}

bool Review::has_sheet(const EventPaper& line) const {
  const auto state = std::ranges::lower_bound(lines_, &line, {}, &LineState::paper);
  return state != lines_.end() && state->paper == &line && state->sheet;
}

void Review::take_papers() {
  Keys sheet_keys;
  const std::vector<Verdict> verdicts = verdicts_on(papers_.sheets);
  sheets_.reserve(verdicts.size());
  lines_.reserve(papers_.lines.size());
  list_.reserve(papers_.lines.size());
  questions_.reserve(std::max(verdicts.size(), papers_.lines.size()));
  for (const EventPaper& paper : papers_.sheets)
    sheets_.push_back({paper.record, verdicts[sheets_.size()], sheet_keys.of(paper)});
  for (std::size_t sheet = 0; sheet < sheets_.size() && !papers_.rulings.empty(); ++sheet)
    sheets_by_key_.emplace(sheets_[sheet].key, sheet);
  for (const Ruling& ruling : papers_.rulings) rulings_by_id_.emplace(ruling.id, &ruling);
  Keys line_keys;
  for (const EventPaper& paper : papers_.lines) {
    const std::string key = line_keys.of(paper);
    if (!paper.record->details->malformed) {
      lines_.push_back({paper.record, &paper, key});
      list_.add({*paper.record, replay_one(*paper.record)}, paper.origin);
      continue;
    }
    ask({.id = short_key("line " + key),
         .topic = Topic::unreadable,
         .origin = paper.origin,
         .message = paper.faults.empty() ? "this line of the list cannot be read" : paper.faults[0].finding.message,
         .answers = {{Answer::Kind::drop, "leave this line of the list out"}}});
  }
  name_listed_players();
}

void Review::name_listed_players() {
  listed_names_.resize(list_.player_count());
  for (std::size_t player = 0; player < listed_names_.size(); ++player)
    listed_names_[player] = without_capitals(list_.name(static_cast<Player>(player)));
}

void Review::match() {
  if (lines_.empty()) return;
  Event games;
  games.reserve(sheets_.size());
  std::vector<std::size_t> indexes;
  for (std::size_t index = 0; index < sheets_.size(); ++index) {
    SheetState& sheet = sheets_[index];
    sheet.line.reset();
    if (sheet.is_dropped || sheet.is_stranger) continue;
    // A folder is one event, whatever each volunteer calls it.
    Record record = *sheet.record;
    record.fields[static_cast<std::size_t>(Field::event)] = record.fields[static_cast<std::size_t>(Field::date)] = {};
    games.add({record, sheet.verdict}, papers_.sheets[index].origin);
    indexes.push_back(index);
  }
  const ResultsMatch found = match_results(games, list_);
  if (!indexes.empty() && !found.is_listed_occasion[0] && games.name_count() > 1)
    throw UsageError(fmt::format("{} {}: it has hardly any of these {}", lines_[0].paper->origin.source,
                                 of_another_event, counted(indexes.size(), "game")));
  for (LineState& line : lines_) line.sheet.reset();
  listed_players_ = {};
  for (std::size_t game = 0; game < indexes.size(); ++game) {
    SheetState& sheet = sheets_[indexes[game]];
    sheet.doubts = found.doubts[game];
    if (!(sheet.line = found.lines[game])) continue;
    lines_[found.lines[game].value_or(LineMatch{}).line].sheet = indexes[game];
    for (const Colour colour : both_colours) {
      if (const std::string_view name = sheet.record->player(colour); !name.empty())
        listed_players_.entry(name, listed_player(sheet, colour));
    }
  }
  name_unlisted_players();
}

Player Review::listed_player(const SheetState& sheet, Colour colour) const {
  if (sheet.line) return list_.pairings()[sheet.line->line][sheet.line->is_turned ? opponent(colour) : colour];
  return listed_players_.value_or(sheet.record->player(colour), Player::unknown);
}

void Review::change_sheet(std::size_t sheet, const std::function<void(RecordBuilder&)>& edit, std::string_view remark) {
  SheetState& state = sheets_[sheet];
  state.record.change(edit);
  state.verdict = replay_one(*state.record);
  if (!remark.empty()) (state.remark += state.remark.empty() ? "" : " ") += remark;
}

Question Review::about_sheet(Topic topic, std::size_t sheet, std::string message) const {
  const SheetState& state = sheets_[sheet];
  const Record& typed = *papers_.sheets[sheet].record;
  const LineState* line = state.line ? &lines_[state.line->line] : nullptr;
  const std::string_view listed_round = line != nullptr ? (*line->record)[Field::round] : "";
  return {.id = (TextDigest() << to_string(topic) << " " << state.key).key(),
          .topic = topic,
          .round = std::string(typed[Field::round].empty() ? listed_round : typed[Field::round]),
          .black = std::string(typed[Field::black]),
          .white = std::string(typed[Field::white]),
          .origin = papers_.sheets[sheet].origin,
          .message = std::move(message),
          .sheet = sheet,
          .sheet_key = state.key,
          .line_key = line != nullptr ? line->key : std::string(Ruling::nothing)};
}

Question Review::about_line(Topic topic, std::size_t line, std::string message) const {
  const Record& record = *lines_[line].paper->record;
  return {.id = (TextDigest() << to_string(topic) << " " << lines_[line].key << " "
                              << (topic == Topic::missing_sheet ? std::string_view() : message))
                    .key(),
          .topic = topic,
          .round = std::string(record[Field::round]),
          .black = std::string(record[Field::black]),
          .white = std::string(record[Field::white]),
          .origin = lines_[line].paper->origin,
          .message = std::move(message),
          .line_key = lines_[line].key};
}

const Ruling* Review::ruling_on(const Question& question) const {
  const auto found = rulings_by_id_.find(question.id);
  if (found == rulings_by_id_.end()) return nullptr;
  const Ruling* ruling = found->second;
  const bool needs_no_line = ruling->line_key == Ruling::nothing && ruling->word != "list" && ruling->word != "sheet";
  return ruling->line_key == question.line_key || needs_no_line ? ruling : nullptr;
}

const Ruling* Review::ask(Question question) {
  int suggestions = 0;
  for (Answer& answer : question.answers) {
    constexpr std::array<std::string_view, 5> words{"list", "sheet", "", "drop", "undo"};
    answer.word = answer.kind == Answer::Kind::suggestion
                      ? std::to_string(++suggestions)
                      : std::string(words.at(static_cast<std::size_t>(answer.kind)));
  }
  const Ruling* ruling = ruling_on(question);
  if (ruling != nullptr) {
    question.ruling = *ruling;
    used_rulings_.insert(ruling);
  }
  questions_.push_back(std::move(question));
  return ruling;
}

void Review::note_lapsed_rulings() {
  for (const Ruling& ruling : papers_.rulings) {
    const auto sheet = sheets_by_key_.find(ruling.sheet_key);
    const bool has_sheet = sheet != sheets_by_key_.end();
    if (used_rulings_.contains(&ruling) || (has_sheet && sheets_[sheet->second].is_dropped)) continue;
    const std::string message = fmt::format("a ruling has lapsed, since {}: {}",
                                            has_sheet ? "the list or another sheet has changed"
                                            : ruling.sheet_key == Ruling::nothing ? "what it was about has changed"
                                                                                  : "its sheet has changed or is gone",
                                            ruling.about);
    Question question{};
    if (has_sheet) question = about_sheet(Topic::lapsed_ruling, sheet->second, {});
    question.topic = Topic::lapsed_ruling;
    question.message = message;
    question.id = ruling.id + std::string(lapsed_suffix);
    question.answers = {{Answer::Kind::undo, "forget the ruling"}};
    ask(std::move(question));
  }
}

}  // namespace flipbook
