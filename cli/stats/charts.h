#pragma once

// Statistics to look at: on a terminal, and as a page.

#include <string>
#include <vector>

#include "cli/stats/report.h"
#include "cli/terminal/console.h"

namespace flipbook::cli {

struct Bar {
  std::string label;
  std::int64_t games = 0;
};

struct Chart {
  std::string title;
  std::vector<Bar> bars;
};

/// Statuses, results, margins and lengths.
std::vector<Chart> summary_charts(const Statistics& statistics);

/// A value for each square of `--by square`, with its place between the least and the most, from 0 to 1.
struct ShadedSquare {
  std::string text;
  double shade = 0;
};
std::array<ShadedSquare, 64> shaded_squares(const Report& squares, std::string_view column);

struct BoardChart {
  std::string_view column;
  std::string_view title;
};
constexpr std::array<BoardChart, 2> board_charts{
    {{"mean_move", "When it is played (mean move)"}, {"win_rate", "How often its player wins (%)"}}};

/// A bar of block characters, `share` of `width` columns long.
std::string terminal_bar(double share, int width);
std::string terminal_summary(const Statistics& statistics, Palette palette);
std::string terminal_boards(const Report& squares, Palette palette);

/// One page that needs no other file.
void write_page(const Statistics& statistics, const std::vector<Report>& reports, Buffer& out);

}  // namespace flipbook::cli
