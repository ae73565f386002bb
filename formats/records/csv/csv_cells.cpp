#include "formats/records/csv/csv_cells.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/record/date.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/caption_reader.h"
#include "formats/records/captions/headings.h"
#include "formats/records/captions/lexicon.h"

namespace flipbook::csv_records {
namespace {

using typed::Sort;

typed::Sorts meaning_of_cell(std::string_view cell) {
  constexpr std::size_t longest_phrase = 24;
  return cell.size() > longest_phrase ? typed::Sorts{} : typed::meaning_of(typed::phrase_key(trim(cell, "()-*"))).sorts;
}

/// Excel takes 10-54 for October 1954, and saves it as "Oct-54" or as a date on the first of that month. It takes 34:30
/// for hours and minutes, and adds the seconds.
std::optional<Score> score_turned_date(std::string_view text) {
  Score score;
  if (std::ranges::count(text, ':') == 2 && text.ends_with(":00")) {
    score = parse_result(text.substr(0, text.size() - 3)).value_or(Result{}).score();
  } else if (const Date date = parse_date(text); date.year != 0) {
    score = {date.month, date.year % 100};
  } else {
    const int month = month_number(take_while(text, [](char c) { return is_letter(c) || !is_ascii(c); }));
    score = {month, parse_integer(trim(text, "-./")).value_or(0)};
  }
  return score.black > 0 && typed::could_be_disc_counts(score.black, score.white) ? std::optional(score) : std::nullopt;
}

/// A score, a margin, a colour or a player's name under an unknown heading could be the result; so could two counts.
void report_unknown_columns(const RowNotes::Cells& cells, RecordBuilder& builder) {
  const Result& result = builder.result();
  std::vector<int> counts;
  for (const auto& [value, place] : cells) {
    bool is_suspect = false;
    if (const auto count = parse_integer<std::uint8_t>(value); count && is_digit(value[0])) {
      is_suspect = !result.is_known() &&
                   std::ranges::any_of(counts, [&](int other) { return typed::could_be_disc_counts(other, *count); });
      counts.push_back(*count);
    } else if (const NarrowText narrow(value); !parse_integer<std::uint64_t>(value) || value[0] == '+') {
      const typed::Caption caption = typed::parse_caption(narrow.text());
      const bool is_same = caption.statements.size() == 1 && caption.statements[0].score &&
                           caption.statements[0].score->score() == result.score();
      const bool has_score =
          std::ranges::any_of(caption.statements, [](const typed::Statement& said) { return said.score.has_value(); });
      const bool names_side = value == builder.get(Field::black) || value == builder.get(Field::white) ||
                              meaning_of_cell(value).meets({Sort::black, Sort::white});
      is_suspect = result.is_known() ? has_score && !is_same
                                     : caption.has_result() || names_side ||
                                           std::ranges::any_of(caption.doubts, [](const typed::Doubt& doubt) {
                                             return doubt.score.has_value();
                                           });
    }
    if (is_suspect)
      builder.warn(Fault::unread_result, place,
                   quoted_briefly(value) +
                       " could be a result, and is not checked; head its column 'Result', 'Winner', 'Black discs' or "
                       "'White discs'");
  }
}

}  // namespace

bool is_ditto_mark(std::string_view cell) {
  return is_one_of(cell, {"\"", "''", "〃", "”", "“", "″", "同上", "ditto", "idem", "dito"});
}
bool is_total(std::string_view cell) { return meaning_of_cell(cell).has(Sort::total); }
bool is_bye(std::string_view cell) { return meaning_of_cell(cell).has(Sort::bye); }
bool is_unplayed(std::string_view cell) { return meaning_of_cell(cell).meets({Sort::bye, Sort::forfeit}); }

void RowNotes::read_result(std::string_view value, const char* place, RecordBuilder& builder) {
  // "White resigned" names the loser, so words are left to the patterns.
  const bool has_words = contains(value, ' ') && is_letter(value[0]);
  if (const auto result = has_words ? std::nullopt : parse_result(value))
    return add_result(*result, false, place, builder);
  if (const auto score = score_turned_date(value)) return add_result(Result::of(*score), false, place, builder);
  results.emplace_back(value, place);
}

void RowNotes::read_other(const Column& column, std::string_view value, const char* place) {
  if (!column.is_known) others.emplace_back(value, place);
}

void RowNotes::settle(RecordBuilder& builder) const {
  if (!results.empty() || !remarks.empty()) {
    typed::CaptionReader captions(builder);
    for (const auto& [value, place] : results)
      captions.read_cell(builder.keep(fmt::format("Result: {}", value)), place);
    for (const auto& [value, place] : remarks) captions.read_cell(value, place);
    captions.finish();
    if (!results.empty() && builder.result() == Result{} && !builder.has_problems())
      builder.warn(Fault::unread_result, results[0].second,
                   quoted_briefly(results[0].first) + " is not a result such as 35-29");
  }
  if (has_bye) {
    Result& result = builder.result();
    result.ending = Ending::bye;
    // The player with a bye is Black.
    if (builder.get(Field::black).empty()) {
      builder.set(Field::black, builder.get(Field::white));
      builder.unset(Field::white);
      if (result.black < result.white) std::swap(result.black, result.white);
      if (result.form == Result::Form::winner) result.winner = Winner::black;
    }
  }
  report_unknown_columns(others, builder);
}

void settle_unknown_colours(const Layout& layout, RecordBuilder& builder) {
  builder.add_tag("colours", "unknown");
  const bool has_winner_first = std::ranges::any_of(layout.columns, [](const Column& column) {
    return column.role == Column::Role::field && typed::read_heading(column.heading).sorts.has(Sort::winner);
  });
  Result& result = builder.result();
  if (has_winner_first && result.black < result.white) std::swap(result.black, result.white);
  if (has_winner_first && !result.is_known()) add_result(Result::of(Winner::black), false, nullptr, builder);
}

}  // namespace flipbook::csv_records
