#include "core/tournament/changed_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/record/listed.h"

namespace flipbook {
namespace {

Result result_of_bye(const RoundResult& bye) {
  const auto discs = static_cast<int>(std::lround(bye.discs.value_or(StandingRules::usual_bye_discs)));
  Result result = Result::of(Score{discs, 64 - discs}, Scoring::tournament);
  result.ending = Ending::bye;
  return result;
}

OwnedRecord line_of_bye(const Standing& row, const RoundResult& bye, const Record& other_line) {
  OwnedRecord line;
  line.change([&](RecordBuilder& builder) {
    const Entrant& entrant = row.entrant;
    builder.set(Field::black, row.player);
    builder.set(Field::black_rating, entrant.rating);
    for (const Field field : {Field::event, Field::date, Field::site}) builder.set(field, other_line[field]);
    if (const std::string_view day = other_line.tag(listed_tags::last_day); !day.empty())
      builder.add_tag(listed_tags::last_day, day);
    if (bye.round != 0) builder.set(Field::round, builder.keep(std::to_string(bye.round)));
    builder.add_tag(listed_tags::id[Colour::black], builder.keep((entrant.is_new ? "+" : "") + entrant.id));
    builder.result() = result_of_bye(bye);
  });
  return line;
}

}  // namespace

void replace_totals_by_rule(std::vector<OwnedRecord>& lines, const Standings& before) {
  const std::string constant = fmt::format("{:.3f}", before.brightwell);
  for (OwnedRecord& line : lines) {
    line.change([&](RecordBuilder& builder) {
      for (const Colour colour : both_colours) {
        builder.remove_tag(listed_tags::total[colour]);
        builder.remove_tag(listed_tags::rank[colour]);
      }
      builder.remove_tag(listed_tags::result_count);
      builder.remove_tag(listed_tags::brightwell);
      builder.add_tag(listed_tags::brightwell, constant);
    });
    if (line->result.ending != Ending::bye || line->result.form == Result::Form::score) continue;
    const auto row = std::ranges::find(before.rows, line->player(Colour::black), &Standing::player);
    if (row == before.rows.end()) continue;
    const auto bye = std::ranges::find(row->results, Ending::bye, &RoundResult::ending);
    if (bye != row->results.end()) line.set_result(result_of_bye(*bye));
  }
  for (const Standing& row : before.rows) {
    for (const RoundResult& result : row.results) {
      if (result.is_unwritten && !lines.empty()) lines.push_back(line_of_bye(row, result, *lines[0]));
    }
  }
}

}  // namespace flipbook
