// Whether a sheet is a game, whether it is the only sheet of that game, and which game of the list it is.

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/correction.h"
#include "core/query/property.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "core/tournament/event_checks.h"
#include "core/tournament/review/review.h"

namespace flipbook {
namespace {

constexpr std::string_view keep_both = "both";

Answer drop_answer() { return {Answer::Kind::drop, "leave this sheet out"}; }

std::vector<Square> squares_in(std::string_view transcript) {
  std::vector<Square> moves;
  for (; transcript.size() >= 2; transcript.remove_prefix(2))
    moves.push_back(Square::at(transcript[0] - 'a', transcript[1] - '1'));
  return moves;
}

/// The squares on which the typed game and a corrected one have other numbers.
std::vector<Square> squares_to_look_at(const Record& typed, const std::vector<Square>& corrected) {
  // More mean that the numbers have shifted or the sheet is turned, which the first few show.
  constexpr std::size_t most_squares = 4;
  std::vector<Square> written;
  std::ranges::copy_if(typed.moves, std::back_inserter(written), [](Square move) { return !move.is_pass(); });
  std::vector<Square> squares;
  for (std::size_t ply = 0; ply < corrected.size() && squares.size() < most_squares; ++ply) {
    const Sheet* sheet = typed.details->sheet;
    const bool is_as_typed = sheet != nullptr ? sheet->cells.at(corrected[ply].index()) == static_cast<int>(ply) + 1
                                              : ply < written.size() && written[ply] == corrected[ply];
    if (!is_as_typed) squares.push_back(corrected[ply]);
  }
  return squares;
}

/// Two games of the same players may well share their opening, but hardly three quarters of their moves.
bool have_mostly_the_same_moves(const Record& one, const Record& other) {
  const std::string first = transcript_of(one.moves);
  const std::string second = transcript_of(other.moves);
  const std::size_t length = std::min(first.size(), second.size());
  std::size_t same = 0;
  for (std::size_t at = 0; at < length; at += 2) same += first.compare(at, 2, second, at, 2) == 0 ? 2 : 0;
  return 4 * same >= 3 * length;
}

/// The lines that a sheet without one may be offered.
class LinesWithoutSheet {
 public:
  explicit LinesWithoutSheet(const Event& list) : list_(list), of_player_(list.player_count()) {}

  void add(std::size_t line) {
    const Pairing& listed = list_.pairings()[line];
    if (listed.is_bye()) return;
    all_.push_back(line);
    of_round_[list_.round(listed).key()].push_back(line);
    for (const Player player : listed.players) of_player_[index_of(player)].push_back(line);
  }

  /// Those with two of the sheet's players and its score. For a sheet that lacks a name one of them is enough, and
  /// failing that its round.
  std::vector<LineMatch> likest(std::array<Player, 2> players, std::optional<Score> score, bool has_names,
                                const Round& round) {
    const auto [known, is_new] =
        known_.try_emplace({players, score ? score->black : -1, score ? score->white : -1, has_names});
    if (is_new) known->second = by_signs(players, score, has_names);
    std::vector<LineMatch> found = known->second;
    if (has_names || !found.empty()) return found;
    const auto own = of_round_.find(round.key());
    for (const std::size_t line : own != of_round_.end() ? own->second : all_) {
      if (found.size() == most_suggestions) break;
      found.push_back({line, false});
    }
    return found;
  }

 private:
  static constexpr std::size_t most_suggestions = 5;

  std::vector<LineMatch> by_signs(std::array<Player, 2> players, std::optional<Score> score, bool has_names) const {
    std::vector<std::tuple<int, std::size_t, bool>> fits;
    const auto weigh = [&](std::size_t line) {
      const Pairing& listed = list_.pairings()[line];
      for (const bool is_turned : {false, true}) {
        if (is_turned && listed.has_colours) continue;
        int signs = score && listed.discs && Discs::of(*score) == (is_turned ? listed.discs->reversed() : *listed.discs)
                        ? 1
                        : 0;
        for (const Colour colour : both_colours) {
          const Player player = players.at(index_of(colour));
          signs += player != Player::unknown && player == listed[is_turned ? opponent(colour) : colour] ? 1 : 0;
        }
        if (signs > 1 || (signs == 1 && !has_names)) fits.emplace_back(-signs, line, is_turned);
      }
    };
    if (!has_names) std::ranges::for_each(all_, weigh);
    for (const Player player : players) {
      if (has_names && player != Player::unknown) std::ranges::for_each(of_player_[index_of(player)], weigh);
    }
    std::ranges::sort(fits);
    fits.erase(std::unique(fits.begin(), fits.end()), fits.end());
    fits.resize(std::min(fits.size(), most_suggestions));
    std::vector<LineMatch> found;
    found.reserve(fits.size());
    for (const auto& [signs, line, is_turned] : fits) found.push_back({line, is_turned});
    return found;
  }

  const Event& list_;
  std::vector<std::size_t> all_;
  std::vector<std::vector<std::size_t>> of_player_;
  std::map<std::string, std::vector<std::size_t>> of_round_;
  std::map<std::tuple<std::array<Player, 2>, int, int, bool>, std::vector<LineMatch>> known_;
};

}  // namespace

/// These change what there is to match with the list, so they take effect before their questions could be asked again.
void Review::apply_drops_and_pairings() {
  if (papers_.rulings.empty()) return;
  std::map<std::string_view, const LineState*> lines_by_key;
  for (const LineState& line : lines_) lines_by_key.emplace(line.key, &line);
  for (const Ruling& ruling : papers_.rulings) {
    const auto own = sheets_by_key_.find(ruling.sheet_key);
    if (own == sheets_by_key_.end()) continue;
    const std::size_t index = own->second;
    const auto other = sheets_by_key_.find(ruling.choice);
    const bool is_turned = ruling.choice.ends_with('~');
    const auto line = lines_by_key.find(trim(ruling.choice, "=~"));
    const bool pairs = line != lines_by_key.end() && ruling.choice.starts_with('=');
    if (ruling.word != "drop" && other == sheets_by_key_.end() && !pairs) continue;
    Question settled = about_sheet(Topic::remark, index, ruling.about);
    for (Topic topic{}; topic < Topic::remark; topic = static_cast<Topic>(static_cast<int>(topic) + 1)) {
      if (about_sheet(topic, index, {}).id == ruling.id) settled.topic = topic;
    }
    settled.id = ruling.id;
    settled.line_key = ruling.line_key;
    ask(std::move(settled));
    if (!pairs) {
      sheets_[(ruling.word == "drop" ? own : other)->second].is_dropped = true;
      continue;
    }
    change_sheet(index, [&](RecordBuilder& builder) {
      for (const Field field : {Field::black, Field::white, Field::round}) {
        builder.unset(field);
        builder.set(field, (*line->second->record)[field]);
      }
      if (is_turned) builder.swap_players();
    });
  }
}

std::vector<Answer> Review::repairs_of(std::size_t sheet, bool must_fit_result) const {
  const SheetState& state = sheets_[sheet];
  const Game game{*state.record, state.verdict};
  if (!why_beyond_repair(game).empty()) return {};
  const Result listed = state.line ? listed_result(state) : Result{};
  const Repair found = listed.is_known() ? repair_game(game, {listed, std::nullopt}, {}) : repair_game(game, {});
  std::vector<Answer> answers;
  for (const Suggestion& suggestion : found.suggestions) {
    constexpr double least_share = 0.005;
    const std::string moves = transcript_of(suggestion.moves);
    const bool is_needless = (must_fit_result && (!suggestion.fits_result || !suggestion.changes_moves)) ||
                             (suggestion.share < least_share && (must_fit_result || !answers.empty()));
    if (is_needless || std::ranges::count(answers, moves, &Answer::choice) > 0) continue;
    answers.push_back({Answer::Kind::suggestion,
                       fmt::format("{} (ends {}; {:.0f}% likely)", describe(suggestion), to_string(suggestion.discs),
                                   std::clamp(100 * suggestion.share, 1.0, 99.0)),
                       moves});
  }
  return answers;
}

void Review::repair(std::size_t sheet, const Ruling& ruling) {
  const std::vector<Answer>& answers = questions_.back().answers;
  const auto answer = std::ranges::find(answers, ruling.choice, &Answer::choice);
  const std::string edits =
      answer != answers.end() ? answer->meaning.substr(0, answer->meaning.rfind(" (ends ")) : "the moves";
  SheetState& state = sheets_[sheet];
  Batch batch;
  RecordBuilder builder(batch);
  state.record = OwnedRecord(corrected(*state.record, {.moves = squares_in(ruling.choice), .edits = {edits}}, builder));
  change_sheet(
      sheet, [](RecordBuilder& /*builder*/) {}, "Corrected: " + edits + '.');
}

void Review::ask_about_illegal_sheets() {
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    const SheetState& state = sheets_[sheet];
    if (state.is_dropped || state.verdict.is_sound()) continue;
    const bool is_readable =
        why_beyond_repair({*state.record, state.verdict}).empty() || !state.record->details->malformed;
    Question question = about_sheet(is_readable ? Topic::illegal_sheet : Topic::unreadable, sheet, {});
    for (const auto& [finding, place] : papers_.sheets[sheet].faults) {
      if (finding.severity != Severity::error) continue;
      if (question.message.empty()) question.origin.place = place;
      question.message += fmt::format("{}{}{}", question.message.empty() ? "" : "; ",
                                      finding.move > 0 ? fmt::format("move {}: ", finding.move) : "", finding.message);
      if (finding.square && finding.square->within(8)) question.squares.push_back(*finding.square);
    }
    question.answers = repairs_of(sheet, false);
    if (!question.answers.empty())
      std::ranges::copy(squares_to_look_at(*state.record, squares_in(question.answers[0].choice)),
                        std::back_inserter(question.squares));
    std::ranges::sort(question.squares, {}, &Square::index);
    question.squares.erase(std::unique(question.squares.begin(), question.squares.end()), question.squares.end());
    question.answers.push_back(drop_answer());
    if (const Ruling* ruling = ask(std::move(question))) repair(sheet, *ruling);
  }
}

void Review::ask_about_copy(std::size_t sheet, std::size_t other, const std::string& message) {
  Question question = about_sheet(Topic::entered_twice, sheet, message);
  if (question.round.empty()) question.round = about_sheet(Topic::entered_twice, other, {}).round;
  question.line_key = Ruling::nothing;
  question.answers = {drop_answer(),
                      {Answer::Kind::suggestion,
                       "leave out the other sheet, at " + to_string(papers_.sheets[other].origin), sheets_[other].key},
                      {Answer::Kind::suggestion, "they are two games, so keep both", std::string(keep_both)}};
  const std::span<const Square> own = sheets_[sheet].record->moves;
  const std::span<const Square> others = sheets_[other].record->moves;
  const auto [first, second] = std::mismatch(own.begin(), own.end(), others.begin(), others.end());
  if (first != own.begin() && first != own.end() && second != others.end() && first->within(8) && second->within(8))
    question.squares = {*first, *second};
  ask(std::move(question));
}

/// Other players may well repeat a game from a book, but hardly in its own round, nor with another score.
bool Review::may_be_pasted(std::size_t sheet, std::size_t other) const {
  const auto contradicts_list = [&](const SheetState& state) {
    return state.line && states_result(list_.pairings()[state.line->line], pairing_of(*state.record, state.verdict),
                                       state.line->is_turned) == false;
  };
  if (sheets_[sheet].line && sheets_[other].line)
    return contradicts_list(sheets_[sheet]) || contradicts_list(sheets_[other]);
  const Round round((*sheets_[sheet].record)[Field::round]);
  return round.number() && round.number() == Round((*sheets_[other].record)[Field::round]).number();
}

void Review::ask_about_copies() {
  Event games;
  games.reserve(sheets_.size());
  std::vector<std::size_t> indexes;
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    if (sheets_[sheet].is_dropped) continue;
    // Two volunteers may spell one player differently.
    const std::array names{player_name(sheet, Colour::black), player_name(sheet, Colour::white)};
    Record record = *sheets_[sheet].record;
    record.fields = {names[0], names[1]};
    games.add({record, sheets_[sheet].verdict}, papers_.sheets[sheet].origin);
    indexes.push_back(sheet);
  }
  std::vector<PairingFinding> findings;
  find_repeated_games(games, findings);
  std::set<std::size_t> asked;
  for (const PairingFinding& finding : findings) {
    const std::size_t sheet = indexes[finding.pairing];
    const std::size_t other = indexes[finding.other.value_or(finding.pairing)];
    const bool is_error = finding.severity == Severity::error;
    const bool has_same_moves = finding.fault == Fault::duplicate_game;
    const bool have_own_lines = other != sheet && sheets_[sheet].line && sheets_[other].line;
    if (other != sheet && (has_same_moves ? is_error || may_be_pasted(sheet, other) : is_error && !have_own_lines)) {
      ask_about_copy(sheet, other, finding.message);
      asked.insert({sheet, other});
    } else if (!have_own_lines || has_same_moves) {
      Question question = about_sheet(Topic::remark, sheet, finding.message);
      question.id = short_key(question.id + finding.message.substr(0, finding.message.find(" at ")));
      ask(std::move(question));
    }
  }
  for (const std::size_t sheet : indexes) {
    const LineDoubts& doubts = sheets_[sheet].doubts;
    if (sheets_[sheet].line || asked.contains(sheet) || doubts.taken.count == 0 || doubts.open.count > 0) continue;
    const std::size_t other = lines_[doubts.taken.first[0]].sheet.value_or(sheet);
    if (!have_mostly_the_same_moves(*sheets_[sheet].record, *sheets_[other].record)) continue;
    ask_about_copy(
        sheet, other,
        "the list has only one such game, and it has another sheet, at " + to_string(papers_.sheets[other].origin));
  }
}

void Review::ask_about_unlisted_sheets() {
  const auto is_settled = [](const SheetState& state) { return state.is_dropped || state.line; };
  if (lines_.empty() || std::ranges::all_of(sheets_, is_settled)) return;
  std::set<std::string> asked;
  std::map<std::size_t, bool> is_settled_copy;
  for (const Question& question : questions_) {
    asked.insert(question.id);
    if (question.topic == Topic::entered_twice && question.sheet)
      is_settled_copy[*question.sheet] = question.ruling.has_value();
  }
  LinesWithoutSheet open(list_);
  for (std::size_t line = 0; line < lines_.size(); ++line) {
    if (!lines_[line].sheet) open.add(line);
  }
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    const SheetState& state = sheets_[sheet];
    if (is_settled(state) || state.record->result.ending == Ending::bye) continue;
    const bool has_names = !state.record->player(Colour::black).empty() && !state.record->player(Colour::white).empty();
    if (const auto copy = is_settled_copy.find(sheet); copy != is_settled_copy.end() && (has_names || !copy->second))
      continue;
    Question question =
        has_names ? about_sheet(Topic::unlisted_game, sheet,
                                "the list has no line that is surely this game, so it is published without counting")
                  : about_sheet(Topic::unreadable, sheet,
                                "the sheet lacks a name, and the list has no line that is surely this game");
    const std::array players{listed_player(state, Colour::black), listed_player(state, Colour::white)};
    for (const auto& [line, is_turned] : open.likest(players, outcome_of(*state.record, state.verdict).score, has_names,
                                                     Round((*state.record)[Field::round]))) {
      const Record& listed = *lines_[line].record;
      question.answers.push_back(
          {Answer::Kind::suggestion,
           fmt::format("it is {}, {}{}", players_of(listed), result_text(listed.result),
                       listed[Field::round].empty() ? "" : fmt::format(", of round {}", listed[Field::round])),
           '=' + lines_[line].key + (is_turned ? "~" : "")});
    }
    question.answers.push_back(drop_answer());
    if (asked.insert(question.id).second) ask(std::move(question));
  }
}

void Review::note_sheet_warnings() {
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    for (const auto& [finding, place] : papers_.sheets[sheet].faults) {
      if (sheets_[sheet].is_dropped || finding.severity != Severity::warning || finding.fault == Fault::unfinished)
        continue;
      Question question = about_sheet(Topic::remark, sheet, finding.message);
      question.id = short_key(question.id + finding.message);
      question.origin.place = place;
      ask(std::move(question));
    }
  }
}

}  // namespace flipbook
