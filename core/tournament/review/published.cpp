// What an event comes to, once its rulings are applied.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/record/date.h"
#include "core/record/listed.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "core/tournament/changed_list.h"
#include "core/tournament/review/review.h"

namespace flipbook {
namespace {

/// The sheet's own, if that is one of the list's days.
std::string day_of(const Record& sheet, const Record& line) {
  const Date own = parse_date(sheet[Field::date]);
  const Date first = parse_date(line[Field::date]);
  const Date last = line.tag(listed_tags::last_day).empty() ? first : parse_date(line.tag(listed_tags::last_day));
  const auto order = [](Date date) { return std::tuple(date.year, date.month, date.day); };
  if (first.year == 0 || (order(first) <= order(own) && order(own) <= order(last))) return to_string(own);
  return to_string(parse_date(common_date(line)));
}

/// A list has only the score. A sheet with that same score may also tell of a resignation or a loss on time.
Result with_ending_of(const Result& own, Result listed) {
  const bool is_same_score =
      own.form == Result::Form::score && listed.form == Result::Form::score && own.score() == listed.score();
  if (is_same_score && listed.ending == Ending::played_out &&
      (own.ending == Ending::resigned || own.ending == Ending::timed_out))
    listed.ending = own.ending;
  return listed;
}

}  // namespace

std::vector<OwnedRecord> Review::results() const {
  std::vector<OwnedRecord> results;
  for (const LineState& line : lines_) {
    if (!line.record->result.is_known() && line.record->result.ending != Ending::bye) continue;
    results.push_back(line.record);
  }
  if (has_changed_results_) {
    Event typed;
    for (const LineState& line : lines_) typed.add({*line.paper->record, replay_one(*line.paper->record)}, {});
    replace_totals_by_rule(results, standings_of(typed, typed.pairings(), {}));
  }
  const auto is_headed = [](const OwnedRecord& result) {
    return !(*result)[Field::event].empty() && !(*result)[Field::date].empty();
  };
  if (!lines_.empty() && std::ranges::all_of(results, is_headed)) return results;
  const std::vector<EventGame> played = games();
  // A spreadsheet of results seldom names its event.
  for (const Field field : {Field::event, Field::date}) {
    const auto is_named = [&](const EventGame& game) { return !(*game.record)[field].empty(); };
    const auto named = std::ranges::find_if(played, is_named);
    for (OwnedRecord& result : results) {
      if (named != played.end() && (*result)[field].empty())
        result.change([&](RecordBuilder& builder) { builder.set(field, (*named->record)[field]); });
    }
  }
  if (!lines_.empty()) return results;
  for (const EventGame& game : played) {
    if (!game.official.is_known() && game.official.ending != Ending::bye) continue;
    results.emplace_back(game.record).change([&](RecordBuilder& builder) {
      builder.clear_moves();
      builder.unset(Field::comment);
      builder.result() = game.official;
      if (game.official.ending != Ending::bye) builder.set_listed();
    });
  }
  return results;
}

std::vector<EventGame> Review::games() const {
  std::vector<std::size_t> order(sheets_.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order,
                [&](std::size_t sheet) { return sheets_[sheet].is_dropped || !sheets_[sheet].verdict.is_sound(); });
  std::ranges::stable_sort(order, {}, [&](std::size_t sheet) {
    const Round round((*sheets_[sheet].record)[Field::round]);
    return std::tuple(sheets_[sheet].line.value_or(LineMatch{lines_.size()}).line, !round.number(), round.number());
  });
  std::vector<EventGame> games;
  for (const std::size_t sheet : order) {
    const SheetState& state = sheets_[sheet];
    const Record& typed = *state.record;
    const Record& line = lines_.empty() ? typed : *lines_[state.line.value_or(LineMatch{}).line].record;
    const std::optional<Score> board =
        state.verdict.is_complete() ? std::optional(tournament_score(state.verdict.discs(), typed.shape().squares()))
                                    : std::nullopt;
    Result official = state.line ? with_ending_of(typed.result, listed_result(state)) : typed.result;
    // A loss on time scores discs too.
    if (!state.line && official.form != Result::Form::score && official.ending == Ending::timed_out)
      official = pairing_of(typed, state.verdict).result();
    if (!official.is_known() && board) official = Result::of(*board);
    EventGame& game = games.emplace_back(EventGame{state.record, official});
    const std::array names{player_name(sheet, Colour::black), player_name(sheet, Colour::white)};
    for (const Colour colour : both_colours) {
      const auto known = archive_names_.find(person_of(sheet, colour));
      game.archive_names.at(index_of(colour)) =
          known != archive_names_.end() ? known->second : names.at(index_of(colour));
    }
    Record stated = typed;
    stated.result = official;
    const bool is_boards = !board || official.ending != Ending::played_out ||
                           result_agrees(stated, state.verdict.discs(), Scoring::either);
    const std::string comment = state.remark + (is_boards ? "" : " Official result: " + to_string(official) + '.');
    const std::string day = day_of(typed, line);
    game.record.change([&](RecordBuilder& builder) {
      const auto replace = [&](Field field, std::string_view value) {
        builder.unset(field);
        builder.set(field, trim(value));
      };
      replace(Field::black, names[0]);
      replace(Field::white, names[1]);
      replace(Field::date, day);
      // What else a volunteer has typed is not for the public.
      replace(Field::comment, comment);
      for (const Tag& tag : typed.details->tags) builder.remove_tag(tag.name);
      if (typed[Field::event].empty()) replace(Field::event, line[Field::event]);
      if (state.line && !line[Field::round].empty()) replace(Field::round, line[Field::round]);
      builder.result() = board && official.ending == Ending::played_out ? Result::of(*board) : official;
    });
  }
  return games;
}

}  // namespace flipbook
