#include "formats/reports/charts.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/base/text.h"

namespace flipbook {
namespace {

struct Span {
  int least;
  int most;
};

/// The first and last spans take whatever lies beyond them.
Chart binned(std::string title, const Report& report, const std::vector<Span>& spans, bool has_signs) {
  const auto spelled = [&](int number) {
    return has_signs && number > 0 ? fmt::format("+{}", number) : std::to_string(number);
  };
  Chart chart{std::move(title), {}};
  for (const auto& [least, most] : spans) {
    const bool is_first = chart.bars.empty();
    const bool is_last = chart.bars.size() + 1 == spans.size();
    Bar& bar = chart.bars.emplace_back(Bar{is_first        ? spelled(most) + " or less"
                                           : is_last       ? spelled(least) + " or more"
                                           : least == most ? spelled(least)
                                                           : spelled(least) + " to " + spelled(most)});
    for (const Report::Row& row : report.rows()) {
      const auto key = parse_integer(row.key);
      if (key && (is_first || *key >= least) && (is_last || *key <= most)) bar.games += report.count(row, "games");
    }
  }
  return chart;
}

}  // namespace

std::vector<Chart> summary_charts(const Statistics& statistics) {
  const Report summary(statistics, Grouping::summary);
  const auto bar = [&](std::string_view label, std::string_view column) {
    return Bar{std::string(label), summary.count(summary.rows()[0], column)};
  };
  Chart statuses{"Status", {}};
  for (const std::string_view status : status_names) {
    if (status != to_string(Status::listed)) statuses.bars.push_back(bar(status, status));
  }
  std::vector<Span> margins;
  for (int least = -64; least < 0; least += 8) margins.push_back({least, least + 7});
  margins.push_back({0, 0});
  for (int least = 1; least < 64; least += 8) margins.push_back({least, least + 7});
  return {statuses,
          {"Result", {bar("Black wins", "black_wins"), bar("White wins", "white_wins"), bar("draw", "draws")}},
          binned("Black's margin", Report(statistics, Grouping::margin), margins, true),
          binned("Moves", Report(statistics, Grouping::length),
                 {{0, 39}, {40, 49}, {50, 55}, {56, 57}, {58, 58}, {59, 59}, {60, 60}}, false)};
}

std::array<ShadedSquare, 64> shaded_squares(const Report& squares, std::string_view column) {
  std::array<std::optional<double>, 64> values;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const Report::Row& row : squares.rows()) {
    const auto square = parse_square(row.key);
    const auto value = squares.value(row, column);
    if (!square || !square->within(8) || !value) continue;
    values.at(square->index()) = value;
    least = std::min(least, *value);
    most = std::max(most, *value);
  }
  std::array<ShadedSquare, 64> shaded;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const auto value = values[i])
      shaded[i] = {fmt::format("{:.0f}", *value), most > least ? (*value - least) / (most - least) : 0.5};
  }
  return shaded;
}

}  // namespace flipbook
