// Whose result counts: the list's or the board's.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/record/listed.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "core/tournament/event_checks.h"
#include "core/tournament/game_result.h"
#include "core/tournament/results_check.h"
#include "core/tournament/review/review.h"

namespace flipbook {
namespace {

constexpr std::string_view change_places = "swapped";
constexpr std::string_view keep_colours = "colours";

std::string result_words(const Result& result, const Record& sheet) {
  Record stated = sheet;
  stated.result = result;
  const std::optional<Winner> winner = recorded_outcome(stated).winner;
  if (!winner) return result.is_known() ? to_string(result) : "no result";
  const Colour colour = winner == Winner::black ? Colour::black : Colour::white;
  const std::string who =
      winner == Winner::draw
          ? "a draw"
          : fmt::format("a win for {}", sheet.player(colour).empty() ? title(colour) : sheet.player(colour));
  return result.form == Result::Form::winner ? who : to_string(result) + ", " + who;
}

/// A miscount shows in the last moves, if anywhere.
std::vector<Square> last_squares(const Record& record) {
  constexpr std::size_t count = 3;
  std::vector<Square> squares;
  std::copy_if(record.moves.rbegin(), record.moves.rend(), std::back_inserter(squares),
               [](Square move) { return !move.is_pass(); });
  squares.resize(std::min(count, squares.size()));
  return squares;
}

}  // namespace

Pairing Review::pairing_of(const Record& record, const Verdict& verdict) { return result_in_event({record, verdict}); }

Result Review::listed_result(const SheetState& sheet) const {
  const LineMatch fit = sheet.line.value_or(LineMatch{});
  const Record& line = *lines_[fit.line].record;
  const Result result = pairing_of(line, replay_one(line)).result();
  return fit.is_turned ? reversed(result) : result;
}

void Review::swap_players(std::size_t sheet) {
  change_sheet(
      sheet, [](RecordBuilder& builder) { builder.swap_players(); }, "The players had the other colours on the sheet.");
  if (std::optional<LineMatch>& line = sheets_[sheet].line) line->is_turned = !line->is_turned;
}

void Review::take_boards_result(std::size_t sheet) {
  SheetState& state = sheets_[sheet];
  const Result own = pairing_of(*state.record, state.verdict).result();
  if (!state.line) return change_sheet(sheet, [&](RecordBuilder& builder) { builder.result() = own; });
  const bool is_turned = std::exchange(state.line->is_turned, false);
  lines_[state.line->line].record.change([&](RecordBuilder& builder) {
    const Record line = *lines_[state.line.value_or(LineMatch{}).line].record;
    if (is_turned) builder.swap_players();
    for (const listed_tags::ByColour& tag :
         {listed_tags::id, listed_tags::country, listed_tags::total, listed_tags::rank}) {
      for (const Colour colour : both_colours) builder.remove_tag(tag[colour]);
      for (const Colour colour : both_colours) {
        if (const std::string_view value = line.tag(tag[is_turned ? opponent(colour) : colour]); !value.empty())
          builder.add_tag(tag[colour], value);
      }
    }
    for (const std::string_view tag : {listed_tags::colours, listed_tags::winner, listed_tags::discs})
      builder.remove_tag(tag);
    builder.result() = own;
  });
  has_changed_results_ = true;
}

void Review::follow_changed_results() {
  list_ = {};
  for (const LineState& line : lines_) list_.add({*line.record, replay_one(*line.record)}, line.paper->origin);
  name_listed_players();
  listed_players_ = {};
  for (const SheetState& other : sheets_) {
    for (const Colour colour : both_colours) {
      if (other.line && !other.record->player(colour).empty())
        listed_players_.entry(other.record->player(colour), {}) = listed_player(other, colour);
    }
  }
  name_unlisted_players();
}

void Review::ask_about_result(std::size_t sheet) {
  const SheetState& state = sheets_[sheet];
  const LineMatch fit = state.line.value_or(LineMatch{});
  const Pairing line = list_.pairings()[fit.line];
  const Pairing game = pairing_of(*state.record, state.verdict);
  if (!line.has_result()) return game.has_result() ? take_boards_result(sheet) : void();
  const bool has_other_colours = fit.is_turned && line.has_colours && !state.record->moves.empty();
  const bool differs = states_result(line, game, fit.is_turned) == false || (line.is_double_forfeit() && game.winner);
  const bool has_other_winner =
      differs && (!line.winner || (fit.is_turned ? reversed(*line.winner) : *line.winner) != game.winner);
  if (!differs && !has_other_colours) {
    if (state.verdict.status == Status::unfinished && game.ending == Ending::played_out &&
        line.ending == Ending::played_out)
      ask(about_sheet(Topic::unfinished, sheet,
                      fmt::format("the sheet stops after move {}; the list's result stands", state.verdict.moves)));
    return;
  }
  const Round own_round((*state.record)[Field::round]);
  const bool has_other_round =
      own_round.is_known() && list_.round(line).is_known() && own_round.key() != list_.round(line).key();
  const std::string where =
      to_string(list_.origin(line)) + (has_other_round ? ", in round " + list_.round_text(line) + ',' : "");
  const bool fits_swapped = states_result(line, game, !fit.is_turned) == true;
  const std::string colours = fmt::format("{} has {} as Black", where, list_.name(line, Colour::black));
  std::string message =
      !differs ? colours
               : fmt::format("the {} gives {}, but {} has {}", state.verdict.is_complete() ? "board" : "sheet",
                             result_words(game.result(), *state.record), where,
                             result_words(listed_result(state), *state.record));
  if (differs && has_other_colours) message += ", with the other colours";
  Question question = about_sheet(has_other_winner ? Topic::other_winner
                                  : differs        ? Topic::other_discs
                                                   : Topic::other_colours,
                                  sheet, std::move(message));
  const bool list_swaps = has_other_colours && has_players_swapped(line, game, true);
  question.answers = {{Answer::Kind::list, list_swaps ? "the list's result and colours stand"
                                                      : "the list's result stands, and the moves stay as they are"}};
  if (game.has_result())
    question.answers.push_back({Answer::Kind::sheet, "the sheet's result and colours replace the list's"});
  if (list_swaps)
    question.answers.push_back(
        {Answer::Kind::suggestion, "the list's result stands, with the sheet's colours", std::string(keep_colours)});
  if (has_other_winner && fits_swapped && !list_swaps)
    question.answers.push_back(
        {Answer::Kind::suggestion, "the players are swapped on the sheet", std::string(change_places)});
  if (has_other_winner && !list_swaps) std::ranges::move(repairs_of(sheet, true), std::back_inserter(question.answers));
  question.answers.push_back({Answer::Kind::drop, "leave this sheet out"});
  if (differs) question.squares = last_squares(*state.record);
  const Ruling* ruling = ask(std::move(question));
  if (ruling == nullptr || ruling->choice == keep_colours) return;
  if (ruling->word == "sheet") return take_boards_result(sheet);
  if (ruling->word == "list" ? list_swaps : ruling->choice == change_places) return swap_players(sheet);
  if (ruling->word != "list") repair(sheet, *ruling);
}

/// Without a line, the result that the players wrote down is the official one.
void Review::ask_about_own_result(std::size_t sheet) {
  const SheetState& state = sheets_[sheet];
  const Pairing game = pairing_of(*state.record, state.verdict);
  if (!game.has_result())
    ask(about_sheet(
        Topic::unfinished, sheet,
        fmt::format("the sheet stops after move {} and has no result, so it does not count", state.verdict.moves)));
  if (state.verdict.status != Status::mismatch) return;
  const bool has_other_winner = recorded_outcome(*state.record).winner != game.winner;
  Question question = about_sheet(
      has_other_winner ? Topic::other_winner : Topic::other_discs, sheet,
      fmt::format("the board gives {}, but the sheet records {}", result_words(game.result(), *state.record),
                  result_words(state.record->result, *state.record)));
  question.answers = {{Answer::Kind::list, "the recorded result stands, and the moves stay as they are"},
                      {Answer::Kind::sheet, "the board's result replaces the recorded one"}};
  if (has_other_winner) {
    question.answers.push_back(
        {Answer::Kind::suggestion, "the players are swapped on the sheet", std::string(change_places)});
    std::ranges::move(repairs_of(sheet, true), std::back_inserter(question.answers));
  }
  question.answers.push_back({Answer::Kind::drop, "leave this sheet out"});
  question.squares = last_squares(*state.record);
  const Ruling* ruling = ask(std::move(question));
  if (ruling == nullptr || ruling->word == "list") return;
  if (ruling->choice == change_places) swap_players(sheet);
  ruling->word == "sheet" || ruling->choice == change_places ? take_boards_result(sheet) : repair(sheet, *ruling);
}

void Review::note_list_faults() {
  std::vector<PairingFinding> findings;
  find_repeated_games(list_, findings);
  if (!has_changed_results_) find_wrong_totals(list_, findings);
  for (const PairingFinding& finding : findings) ask(about_line(Topic::list_fault, finding.pairing, finding.message));
  for (std::size_t line = 0; line < lines_.size(); ++line) {
    const Pairing& pairing = list_.pairings()[line];
    for (const EventPaper::PlacedFault& fault : lines_[line].paper->faults) {
      if (is_list_fault(fault.finding.fault)) ask(about_line(Topic::list_fault, line, fault.finding.message));
    }
    if (!pairing.has_result()) {
      ask(about_line(Topic::list_fault, line, "this pairing has no result yet"));
    } else if (!lines_[line].sheet && !pairing.is_bye() && pairing.ending != Ending::forfeited) {
      ask(about_line(Topic::missing_sheet, line, "there is no sheet of this game"));
    }
  }
}

void Review::rank() {
  const std::vector<OwnedRecord> counted = results();
  // A record that was changed has details of its own.
  const auto is_line = [](const OwnedRecord& result, const LineState& line) {
    return result->details == line.record->details && result->details != &no_details;
  };
  const bool is_list = !has_changed_results_ && std::ranges::equal(counted, lines_, is_line);
  Event other;
  for (std::size_t i = 0; i < counted.size() && !is_list; ++i) other.add({*counted[i], replay_one(*counted[i])}, {});
  const Event& event = is_list ? list_ : other;
  if (has_changed_results_ && !rules_.brightwell) rules_.brightwell = event.claims().brightwell;
  standings_ = standings_of(event, event.pairings(), rules_);
  const std::vector<std::string> readings = standings_.finals.readings;
  if (readings.empty()) return;
  const auto first_final =
      std::ranges::find_if(list_.pairings(), [&](const Pairing& line) { return list_.round(line).is_stage(); });
  Question question{.id = short_key("finals"),
                    .topic = Topic::unclear_finals,
                    .origin = first_final != list_.pairings().end() ? list_.origin(*first_final) : Origin{},
                    .message = "it is not clear what the games after the rounds decide",
                    .line_key = short_key(fmt::format("{}", fmt::join(readings, "\n")))};
  for (const std::string& reading : readings)
    question.answers.push_back({Answer::Kind::suggestion, reading, short_key(reading)});
  const Ruling* ruling = ask(std::move(question));
  const auto chosen = ruling != nullptr ? std::ranges::find(readings, ruling->choice, short_key) : readings.end();
  if (chosen == readings.end()) return;
  rules_.finals_reading = *chosen;
  standings_ = standings_of(event, event.pairings(), rules_);
}

}  // namespace flipbook
