#include <fmt/format.h>

#include "core/wording.h"
#include "formats/io/escape.h"
#include "formats/reports/charts.h"

namespace flipbook {
namespace {

constexpr std::size_t most_page_rows = 500;

constexpr std::string_view page_head = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Othello statistics</title>
<style>
:root { color-scheme: light dark; --ink: #1d2420; --soft: #5d6b63; --paper: #fbfbf8; --line: #dfe4de; --green: #2f855a; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6ebe7; --soft: #9aa8a0; --paper: #161a18; --line: #2c3430; --green: #48a877; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; }
h1 { margin: 0 0 .25rem; } h2 { margin: 2.5rem 0 .75rem; } h3 { margin: 0 0 .5rem; font-size: 1rem; }
nav a { color: var(--green); margin-right: 1rem; display: inline-block; } p { color: var(--soft); }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; margin: 1.5rem 0 2rem; color: var(--soft); }
.figures b { display: block; font-size: 1.6rem; color: var(--ink); }
.charts { columns: 22rem 2; column-gap: 3rem; } .charts > div { break-inside: avoid; padding-bottom: 1.5rem; }
.scroll { max-height: 30rem; overflow: auto; border: 1px solid var(--line); border-radius: 6px; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; width: 100%; }
th, td { padding: .15rem .55rem; text-align: right; white-space: nowrap; } .words { text-align: left; }
.scroll th { position: sticky; top: 0; background: var(--paper); white-space: normal; vertical-align: bottom; font-size: .85rem; }
.scroll td { border-top: 1px solid var(--line); }
.bar { width: 55%; } .scroll .bar { width: 14%; min-width: 5rem; } .bar i { display: block; height: .75rem; background: var(--green); border-radius: 0 2px 2px 0; }
.board { width: auto; } .board th { color: var(--soft); font-weight: normal; text-align: center; }
.board td { width: 2.3rem; height: 2.3rem; padding: 0; text-align: center; border: 1px solid var(--paper); }
</style>
</head>
<body>
<h1>Othello statistics</h1>
)html";

std::string grouped_digits(std::int64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, 1, ',');
  return text;
}

void write_bar(std::int64_t games, std::int64_t most, Buffer& out) {
  out << fmt::format(R"(<td class="bar"><i style="width:{:.1f}%"></i></td>)",
                     100.0 * static_cast<double>(games) / static_cast<double>(std::max<std::int64_t>(most, 1)));
}

void write_summary(const Statistics& statistics, const Report& summary, Buffer& out) {
  out << R"(<div class="figures">)";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> figures{
      {{"games", "games"},
       {"moves", "moves"},
       {"passes", "passes"},
       {"wipeouts", "wipe-outs"},
       {"ended_with_empties", "ended with empty squares"}}};
  for (const auto& [column, label] : figures)
    out << "<div><b>" << grouped_digits(summary.count(summary.rows()[0], column)) << "</b>" << label << "</div>";
  out << "</div>\n"
      << R"(<div class="charts">)";
  std::vector<Chart> charts = summary_charts(statistics);
  // The tallest goes last, to have a column of its own.
  std::swap(charts[2], charts[3]);
  for (const Chart& chart : charts) {
    std::int64_t most = 0;
    for (const Bar& bar : chart.bars) most = std::max(most, bar.games);
    out << "<div><h3>" << chart.title << "</h3><table>\n";
    for (const auto& [label, games] : chart.bars) {
      out << R"(<tr><td class="words">)" << label << "</td><td>" << grouped_digits(games) << "</td>";
      write_bar(games, most, out);
      out << "</tr>\n";
    }
    out << "</table></div>\n";
  }
  out << "</div>\n";
}

void write_boards(const Report& squares, Buffer& out) {
  out << R"(<div class="charts">)";
  for (const auto& [column, title] : board_charts) {
    out << "<div><h3>" << title << R"(</h3><table class="board"><tr><th></th>)";
    for (char letter = 'a'; letter <= 'h'; ++letter) out << "<th>" << letter << "</th>";
    std::size_t index = 0;
    for (const auto& [text, shade] : shaded_squares(squares, column)) {
      if (index++ % 8 == 0) out << "</tr>\n<tr><th>" << index / 8 + 1 << "</th>";
      out << (text.empty() ? "<td></td>"
                           : fmt::format(R"(<td style="background:hsl(150,45%,{:.0f}%);color:{}">{}</td>)",
                                         92 - 70 * shade, shade > 0.72 ? "#fff" : "#000", text));
    }
    out << "</tr></table></div>\n";
  }
  out << "</div>\n";
}

void write_table(const Report& report, Buffer& out) {
  const auto rows = std::span(report.rows()).first(std::min(report.rows().size(), most_page_rows));
  if (rows.size() < report.rows().size())
    out << "<p>The first " << rows.size() << " of " << report.rows().size() << ".</p>\n";
  std::int64_t most = 0;
  for (const Report::Row& row : rows) most = std::max(most, report.count(row, "games"));
  const auto for_each_column = [&](auto visit) {
    for (const ColumnHead& head : report.heads(false)) {
      if (head.shown == Shown::usually) visit(head.name, head.is_number ? "" : R"( class="words")");
    }
  };
  out << R"(<div class="scroll"><table><tr>)";
  for_each_column([&](std::string_view name, std::string_view style) {
    std::string heading(name);
    std::replace(heading.begin(), heading.end(), '_', ' ');
    out << "<th" << style << '>' << heading << (name == "games" ? "</th><th></th>" : "</th>");
  });
  for (const Report::Row& row : rows) {
    out << "</tr>\n<tr>";
    for_each_column([&](std::string_view name, std::string_view style) {
      write_xml_text(out << "<td" << style << '>', name == to_string(report.grouping()) && row.key.empty()
                                                       ? "(unknown)"
                                                       : to_string(report.cell(row, name)));
      out << "</td>";
      if (name == "games") write_bar(report.count(row, name), most, out);
    });
  }
  out << "</tr></table></div>\n";
}

}  // namespace

void write_page(const Statistics& statistics, const std::vector<Report>& reports, Buffer& out) {
  out << page_head << "<nav>";
  for (const Report& report : reports) {
    if (report.grouping() != Grouping::summary)
      out << fmt::format(R"(<a href="#{0}">By {0}</a> )", to_string(report.grouping()));
  }
  out << "</nav>\n";
  for (const Report& report : reports) {
    if (report.grouping() == Grouping::summary) {
      write_summary(statistics, report, out);
      continue;
    }
    out << fmt::format(R"(<h2 id="{0}">By {0}</h2>)", to_string(report.grouping())) << '\n';
    if (report.grouping() == Grouping::square) write_boards(report, out);
    write_table(report, out);
  }
  out << "<p>A game that was not played to its end counts by its recorded result. In a win rate, a draw counts "
         "half.</p>\n</body>\n</html>\n";
}

}  // namespace flipbook
