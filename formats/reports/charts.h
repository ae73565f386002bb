#pragma once

// Statistics to look at: on a terminal, and as a page.

#include <string>
#include <vector>

#include "formats/reports/statistics_report.h"

namespace flipbook {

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

/// As a table, which on a terminal has charts. Returns the table's note.
std::string print_report(const Statistics& statistics, const Report& report, const TableOptions& options,
                         Output& output);

/// One page that needs no other file.
void write_page(const Statistics& statistics, const std::vector<Report>& reports, Buffer& out);

}  // namespace flipbook
