#include "core/query/property.h"

#include <array>

#include "core/base/request.h"
#include "core/record/date.h"
#include "core/replay/finding.h"
#include "core/replay/outcome.h"

namespace flipbook {
namespace {

using Row = const GameRow&;
using enum Property::Match;
using enum Property::Known;
using enum Shown;

constexpr std::array<std::string_view, 3> winner_names{"black", "white", "draw"};

template <Field field>
constexpr auto text_of = [](Row row) { return row.record[field]; };

template <int (*part)(Score)>
constexpr auto score_part = [](Row row) {
  const std::optional<Score> score = outcome_of(row.record, row.verdict).score;
  return score ? std::optional(part(*score)) : std::nullopt;
};

int black_part(Score score) { return score.black; }
int white_part(Score score) { return score.white; }
int black_lead(Score score) { return score.margin(); }

std::string day_of(Row row) { return to_string(parse_date(row.record[Field::date])); }

std::string date_of(Row row) {
  const std::string day = day_of(row);
  return day.empty() ? std::string(row.record[Field::date]) : day;
}

std::optional<int> year_of(Row row) {
  const int year = parse_date(row.record[Field::date]).year;
  return known_if(year != 0, year);
}

std::string_view winner_of(Row row) {
  const std::optional<Winner> winner = outcome_of(row.record, row.verdict).winner;
  return winner ? to_string(*winner) : "";
}

std::string_view opening_of(Row row) {
  static const Openings well_known = Openings::well_known();
  return (row.openings != nullptr ? *row.openings : well_known).name_of(row.game());
}

PlainText board_of(Row row) {
  const Board board = row.record.shape() != Shape{} ? board_after(row.game(), row.verdict.moves)
                                                    : Board({row.verdict.black, row.verdict.white}, Colour::black);
  return {value_of(board.squares_text()).text};
}

std::string_view fault_name_of(Row row) {
  const Fault fault = cause_of_status(row.game()).fault;
  return fault == Fault::none ? "" : to_string(fault);
}

std::optional<int> fault_move_of(Row row) {
  const int move = cause_of_status(row.game()).move;
  return known_if(move != 0, move);
}

template <Field field>
constexpr auto rating_of = [](Row row) { return WrittenNumber{row.record[field]}; };

Value file_name_key(Row row) { return value_of(row.source.substr(row.source.find_last_of("/\\") + 1)); }
/// Plain text, so that a bare year sorts among the fuller dates.
Value date_key(Row row) {
  const Value day = value_of(day_of(row));
  return day.text.empty() ? day : value_of(PlainText{day.text});
}

constexpr Property table[]{
    {{"source", [](Row row) { return row.source; }}, words, from_record, {}, file_name_key},
    {{"game", [](Row row) { return row.record.number; }}, ranges, from_record},
    {{"event", text_of<Field::event>}, words, from_record},
    {{"date", [](Row row) { return date_of(row); }}, dates, from_record, {}, date_key},
    {{"black", text_of<Field::black>}, person, from_record},
    {{"white", text_of<Field::white>}, person, from_record},
    {{"status", [](Row row) { return to_string(row.verdict.status); }}, choice, after_replay, status_names},
    {{"moves", [](Row row) { return row.verdict.moves; }}, ranges, after_replay},
    {{"passes", [](Row row) { return row.verdict.passes; }}, ranges, after_replay},
    {{"black_discs", [](Row row) { return row.verdict.black_discs; }}, ranges, after_replay},
    {{"white_discs", [](Row row) { return row.verdict.white_discs; }}, ranges, after_replay},
    {{"empties",
      [](Row row) { return row.record.shape().squares() - row.verdict.black_discs - row.verdict.white_discs; }},
     ranges,
     after_replay},
    {{"black_score", score_part<black_part>}, ranges, after_replay},
    {{"white_score", score_part<white_part>}, ranges, after_replay},
    {{"winner", [](Row row) { return winner_of(row); }}, choice, after_replay, winner_names},
    {{"transcript", [](Row row) { return transcript_of(row.record.moves); }, on_request}, words, from_record},
    {{"recorded", [](Row row) { return result_text(row.record.result); }, on_request}, words, from_record},
    {{"round", text_of<Field::round>, on_request}, Property::Match::round, from_record},
    {{"opening", [](Row row) { return opening_of(row); }, on_request}, words, after_replay},
    {{"theoretical", [](Row row) { return known_if(row.record.theoretical.is_known(), row.record.theoretical.score); },
      on_request},
     ranges,
     from_record},
    {{"board", [](Row row) { return board_of(row); }, on_request}, words, after_replay},
    {{"margin", score_part<black_lead>, on_request}, ranges, after_replay},
    {{"ending", [](Row row) { return to_string(row.record.result.ending); }, on_request}, words, from_record},
    {{"size", [](Row row) { return row.record.shape().size; }, on_request}, ranges, from_record},
    {{"site", text_of<Field::site>, on_request}, words, from_record},
    {{"year", [](Row row) { return year_of(row); }, on_request}, ranges, from_record},
    {{"length", [](Row row) { return row.verdict.moves; }, on_request}, ranges, after_replay},
    {{"comment", text_of<Field::comment>, on_request}, words, from_record},
    {{"fault", [](Row row) { return fault_name_of(row); }, on_request}, words, after_replay},
    {{"fault_move", [](Row row) { return fault_move_of(row); }, on_request}, ranges, after_replay},
    {{"black_rating", rating_of<Field::black_rating>, on_request}, words, from_record},
    {{"white_rating", rating_of<Field::white_rating>, on_request}, words, from_record},
};

}  // namespace

std::span<const Property> game_properties() { return table; }

std::vector<std::string_view> property_names() {
  std::vector<std::string_view> names;
  for (const Property& property : game_properties()) names.push_back(property.name());
  return names;
}

const Property& find_property(std::string_view name, std::string_view what) {
  return game_properties()[find_name(what, name, property_names())];
}

Columns<GameRow> game_columns() {
  static const std::vector<Column<GameRow>> columns = [] {
    std::vector<Column<GameRow>> all;
    for (const Property& property : game_properties()) all.push_back(property.column);
    all.emplace_back(
        "index", [](Row row) { return row.index; }, on_request);
    all.emplace_back(
        "line", [](Row row) { return known_if(row.line != 0, row.line); }, on_request);
    return all;
  }();
  return columns;
}

std::string transcript_of(std::span<const Square> moves) {
  constexpr std::size_t longest_square = 3;
  std::string text(longest_square * moves.size(), ' ');
  char* end = text.data();
  for (const Square move : moves) {
    if (move.within(9)) {
      *end++ = static_cast<char>('a' + move.column());
      *end++ = static_cast<char>('1' + move.row());
    } else if (!move.is_pass()) {
      end += to_string(move).copy(end, longest_square);
    }
  }
  text.resize(static_cast<std::size_t>(end - text.data()));
  return text;
}

}  // namespace flipbook
