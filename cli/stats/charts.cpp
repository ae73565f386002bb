#include "cli/stats/charts.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"

namespace flipbook::cli {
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
  for (const std::string_view status : status_names) statuses.bars.push_back(bar(status, status));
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

std::string terminal_bar(double share, int width) {
  constexpr std::array<std::string_view, 8> parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::ceil(share * width * 8));
  std::string bar;
  for (std::size_t i = 0; i < eighths / 8; ++i) bar += "█";
  return bar += parts[eighths % 8];
}

std::string terminal_summary(const Statistics& statistics, Palette palette) {
  const Report summary(statistics, Grouping::summary);
  const auto count = [&](std::string_view column) {
    return static_cast<std::uint64_t>(summary.count(summary.rows()[0], column));
  };
  std::string text = fmt::format(
      "{}, {}, {}\n{}; {} with empty squares\n", palette.bold(counted(count("games"), "game")),
      counted(count("moves"), "move"), counted(count("passes"), "pass", "es"), counted(count("wipeouts"), "wipe-out"),
      count("ended_with_empties") == 0 ? "none ended" : counted(count("ended_with_empties"), "game") + " ended");
  if (count("games") == 0) return text;
  for (const Chart& chart : summary_charts(statistics)) {
    const std::int64_t most = std::max_element(chart.bars.begin(), chart.bars.end(), [](const Bar& a, const Bar& b) {
                                return a.games < b.games;
                              })->games;
    text += '\n' + palette.bold(chart.title) + '\n';
    for (const auto& [label, games] : chart.bars) {
      const auto share = [games = games](auto whole) {
        return static_cast<double>(games) / static_cast<double>(std::max<decltype(whole)>(whole, 1));
      };
      text += fmt::format("  {:<12} {:>9} {:5.1f}%{}\n", label, games, 100 * share(count("games")),
                          games == 0 ? "" : "  " + palette.styled("32", terminal_bar(share(most), 40)));
    }
  }
  return text;
}

std::string terminal_boards(const Report& squares, Palette palette) {
  constexpr std::array greens{"38;5;16;48;5;194", "38;5;16;48;5;157", "38;5;16;48;5;114",
                              "38;5;16;48;5;71",  "38;5;231;48;5;28", "38;5;231;48;5;22"};
  constexpr std::array<std::string_view, greens.size()> blocks{" ", "░", "░", "▒", "▓", "█"};
  std::array<std::string, 10> lines;
  for (const auto& [column, title] : board_charts) {
    const auto shaded = shaded_squares(squares, column);
    lines[0] += palette.bold(fmt::format("  {:<36}", title));
    lines[1] += "    a   b   c   d   e   f   g   h     ";
    for (std::size_t i = 0; i < shaded.size(); ++i) {
      const auto level = static_cast<std::size_t>(std::lround(shaded[i].shade * (greens.size() - 1)));
      std::string& line = lines[2 + i / 8];
      if (i % 8 == 0) line += fmt::format("{} ", i / 8 + 1);
      line += shaded[i].text.empty() ? "    "
                                     : palette.styled(greens[level], fmt::format("{:>3}{}", shaded[i].text,
                                                                                 palette.is_on ? " " : blocks[level]));
      if (i % 8 == 7) line += "    ";
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text + '\n';
}

}  // namespace flipbook::cli
