#include <fmt/format.h>

#include <cmath>

#include "core/base/wording.h"
#include "formats/reports/charts.h"

namespace flipbook {
namespace {

/// A bar of block characters, `share` of `width` columns long.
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

}  // namespace

std::string print_report(const Statistics& statistics, const Report& report, const TableOptions& options,
                         Output& output) {
  constexpr int bar_width = 16;
  const Grouping grouping = report.grouping();
  const Palette palette = palette_for(options.colouring, output.is_terminal());
  const bool is_jsonl = options.format == "jsonl";
  const bool is_for_eyes =
      (options.format == "table" || (options.format.empty() && output.is_terminal())) && options.columns.empty();
  Buffer rows;
  if (grouping == Grouping::summary && (is_for_eyes || (is_jsonl && options.columns.empty()))) {
    is_for_eyes ? void(rows << terminal_summary(statistics, palette)) : write_summary_json(statistics, rows);
    output.write(rows.view());
    return {};
  }
  if (grouping == Grouping::square && is_for_eyes) output.write(terminal_boards(report, palette));
  std::vector<ColumnHead> heads = report.heads(is_jsonl);
  // A last column, without a name, shows each row's games as a bar.
  if (is_for_eyes && grouping != Grouping::square && grouping != Grouping::player) heads.emplace_back();
  double most = 1;
  for (const Report::Row& row : report.rows()) most = std::max(most, report.value(row, "games").value_or(0));
  Table table(output, heads, options);
  for (const Report::Row& row : report.rows()) {
    table.write_row(
        [&](std::size_t column) {
          const std::string_view name = heads[column].name;
          return name.empty() ? value_of(terminal_bar(report.value(row, "games").value_or(0) / most, bar_width))
                              : report.cell(row, name);
        },
        rows);
  }
  table.add(rows.view());
  return table.finish();
}

}  // namespace flipbook
