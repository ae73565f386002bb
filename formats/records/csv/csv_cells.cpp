#include "formats/records/csv/csv_cells.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/record/date.h"
#include "core/record/variant.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/caption_reader.h"
#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/tokens.h"

namespace flipbook::csv_records {
namespace {

using typed::Sort;

typed::Sorts meaning_of_cell(std::string_view cell) {
  constexpr std::size_t longest_phrase = 24;
  if (cell.empty() || cell.size() > longest_phrase || (is_digit(cell.back()) && parse_integer(cell))) return {};
  return typed::sorts_of_phrase(trim(cell, "()-*"));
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

void report_column(const RowNotes::Cell& cell, std::string_view why, RecordBuilder& builder) {
  const std::string& label = cell.column->label;
  const bool needs_quotes =
      std::ranges::any_of(label, [](char c) { return is_ascii(c) && !is_alphanumeric(c) && c != '_'; });
  builder.warn_once(Fault::unread_result, cell.place,
                    fmt::format("the column {} {}; say what it holds with --column {}=FIELD, such as result, winner, "
                                "black, white or ignore",
                                quoted_briefly(label), why, needs_quotes ? '"' + label + '"' : label));
}

/// The score in a cell, however it is worded.
std::optional<Result> score_in(std::string_view value) {
  if (!std::ranges::any_of(value, is_digit) || parse_integer<std::uint64_t>(value)) return std::nullopt;
  const NarrowText narrow(value);
  for (const typed::Token& token : typed::tokens_of(narrow.text())) {
    if (token.is(Sort::score)) return token.result;
  }
  return std::nullopt;
}

/// A column that was not read matters if the game lacks what it could hold, or if it has another score.
void report_other_columns(const RowNotes& notes, RecordBuilder& builder) {
  const Result& result = builder.result();
  const bool lacks_players = std::ranges::count_if(notes.columns.list, &Column::is_player) < 2;
  const auto has_words = [](const RowNotes::Cell& cell) {
    return cell.column->role == Column::Role::unread && (is_letter(cell.value[0]) || !is_ascii(cell.value[0]));
  };
  const bool may_hold_names = lacks_players && (std::ranges::count_if(notes.others, has_words) > 1 ||
                                                std::ranges::any_of(notes.columns.list, &Column::is_player));
  for (const RowNotes::Cell& cell : notes.others) {
    const bool is_unread = cell.column->role == Column::Role::unread;
    if (cell.column->is_chosen) continue;
    if (has_words(cell) && cell.value.size() > 3 && parse_variant(cell.value).anti) {
      builder.warn_once(Fault::unread_result, cell.place,
                        fmt::format("the column {} is not read; if it is the variant, give --column {}=variant",
                                    quoted_briefly(cell.column->label), cell.column->label));
    } else if (may_hold_names && has_words(cell)) {
      report_column(cell, "is not read, and may hold a player", builder);
    } else if (const auto score = is_unread && !result.is_known() ? Result{} : score_in(cell.value)) {
      const bool is_same =
          result.is_known() && (score->form == Result::Form::winner ? score->winner == leader_of(result)
                                                                    : to_string(*score) == to_string(result));
      if (!is_same) report_column(cell, "is not read, and may hold the result", builder);
    }
  }
}

/// Of a winner and a loser, the winner is put first.
void settle_unknown_colours(const Columns& columns, RecordBuilder& builder) {
  builder.add_tag("colours", "unknown");
  Result& result = builder.result();
  if (!columns.has_winner_first) return;
  if (result.black < result.white) std::swap(result.black, result.white);
  if (!result.is_known()) add_result(Result::of(Winner::black), false, nullptr, builder);
}

/// As "B" and "B+14" do.
bool starts_with_side(std::string_view cell) {
  return !cell.empty() && is_letter(cell[0]) && (cell.size() == 1 || cell[1] == '+');
}

/// The colour that one letter means, by the language of the headings.
std::optional<Winner> side_of_letter(char letter, std::array<char, 2> initials) {
  letter = to_lower(letter);
  if (letter == initials[0] || letter == initials[1]) return letter == initials[0] ? Winner::black : Winner::white;
  // B is Black in English, and Blanc, Bianco or Blancas in other languages.
  if (letter == 'b' && initials[1] != '?') return Winner::black;
  return letter == 'w' ? std::optional(Winner::white) : std::nullopt;
}

}  // namespace

bool is_ditto_mark(std::string_view cell) {
  constexpr std::size_t longest_mark = 6;
  return cell.size() <= longest_mark &&
         is_one_of(cell, {"\"", "''", "〃", "”", "“", "″", "同上", "ditto", "idem", "dito"});
}
bool is_half_point(std::string_view cell) { return is_one_of(cell, {"0.5", "0,5", ".5", "½"}); }
bool is_black_letter(std::string_view cell, const Columns& columns) {
  return starts_with_side(cell) && side_of_letter(cell[0], columns.initials) == Winner::black;
}
bool is_total(std::string_view cell) { return meaning_of_cell(cell).has(Sort::total); }
bool is_bye(std::string_view cell) { return meaning_of_cell(cell).has(Sort::bye); }
bool is_unplayed(std::string_view cell) { return meaning_of_cell(cell).meets({Sort::bye, Sort::forfeit}); }

void RowNotes::read_result(const Cell& cell, RecordBuilder& builder) {
  const std::string_view value = cell.value;
  const Column::Numbers numbers = cell.column->numbers;
  if (numbers == Column::Numbers::points && is_half_point(value))
    return add_result(Result::of(Winner::draw), false, cell.place, builder);
  if (is_one_of(value, {"1", "0", "-1"})) {
    // Under "Points", 0 is no draw.
    if (meaning_of_cell(cell.column->heading).has(Sort::discs)) return results.push_back(cell);
    if (value == "0" && numbers == Column::Numbers::unknown)
      return builder.warn_once(Fault::unread_result, cell.place,
                               "the result 0 may be a draw or a loss; write it as 1/2-1/2 or as 0-1");
    const int sign = value == "0" && numbers == Column::Numbers::points ? -1 : parse_integer(value).value_or(0);
    return add_result(Result::of(winner_by(columns.is_white_first() ? -sign : sign)), false, cell.place, builder);
  }
  if (is_one_of(value, {"w"}) && !cell.column->has_black_letter)
    return report_column(cell, "has a W that may be White or a win", builder);
  // Other words are left to the patterns, as is an ending after a score.
  const bool has_letter = starts_with_side(value);
  std::optional<Result> result = has_letter ? parse_result('B' + std::string(value.substr(1))) : parse_result(value);
  if (has_letter && result) {
    const std::optional<Winner> side = side_of_letter(value[0], columns.initials);
    if (!side) return report_column(cell, "has a letter that its headings do not explain", builder);
    return add_result(side == Winner::black ? *result : reversed(*result), false, cell.place, builder);
  }
  if (const auto score = result ? std::nullopt : score_turned_date(value)) result = Result::of(*score);
  const bool has_words = contains(value, ' ') && std::ranges::any_of(value, is_letter);
  if (!result || has_words) return results.push_back(cell);
  const bool follows_columns = !is_letter(value[0]) && columns.is_white_first() && !columns.has_winner_first;
  add_result(follows_columns ? reversed(*result) : *result, false, cell.place, builder);
}

void RowNotes::read_side(const Cell& cell, RecordBuilder& builder) {
  std::string_view side = cell.value;
  if (side.size() == 1 && is_letter(side[0])) {
    const std::optional<Winner> meant = side_of_letter(side[0], columns.initials);
    if (!meant && to_lower(side[0]) == 'b')
      return report_column(cell, "has a letter that its headings do not explain", builder);
    if (meant) side = to_string(*meant);
  } else if (columns.is_white_first() && is_one_of(side, {"1", "2", "-1"})) {
    side = side == "1" ? "white" : "black";
  } else if (const typed::Sorts sorts = meaning_of_cell(side); sorts.meets({Sort::black, Sort::white, Sort::draw})) {
    // A player may be called White, which only the whole row shows.
    colour = sorts.has(Sort::draw) ? Winner::draw : sorts.has(Sort::black) ? Winner::black : Winner::white;
  }
  cell.column->role == Column::Role::winner ? claims.read_winner(side) : void(claims.loser = side);
}

void RowNotes::settle(RecordBuilder& builder) {
  std::string_view& side = claims.winner.empty() ? claims.loser : claims.winner;
  if (colour && !typed::player_called(side, {builder.get(Field::black), builder.get(Field::white)}))
    side = to_string(*colour);
  claims.apply(builder);
  if (!results.empty() || !remarks.empty()) {
    using Kind = typed::CaptionReader::Kind;
    typed::CaptionReader captions(builder);
    captions.set_columns(columns.initials, columns.is_white_first());
    for (const Cell& cell : results)
      captions.read(builder.keep(fmt::format("Result: {}", cell.value)), Kind::result_cell, cell.place);
    for (const Cell& cell : remarks) captions.read(cell.value, Kind::note_cell, cell.place);
    captions.finish();
    if (!results.empty() && builder.result() == Result{} && !builder.has_problems())
      report_column(results[0], "has no result such as 35-29", builder);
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
  if (columns.lacks_colours) settle_unknown_colours(columns, builder);
  if (!others.empty() && !has_bye) report_other_columns(*this, builder);
}

}  // namespace flipbook::csv_records
