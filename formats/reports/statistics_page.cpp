#include <fmt/format.h>

#include "core/base/wording.h"
#include "formats/reports/charts.h"
#include "formats/reports/page.h"

namespace flipbook {
namespace {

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

CellGrid grid_of(const Report& report) {
  const bool is_ranked = report.grouping() == Grouping::player;
  std::vector<ColumnHead> heads = report.heads(false);
  std::erase_if(heads, [](const ColumnHead& head) { return head.shown != Shown::usually; });
  // Points come straight after the name, so that a phone shows them together.
  std::stable_partition(heads.begin() + 1, heads.end(), [](const ColumnHead& head) { return head.name == "points"; });
  CellGrid grid{.name_column = is_ranked ? 1U : 0U};
  if (is_ranked) grid.heads.push_back({"rank", true});
  for (const ColumnHead& head : heads)
    std::ranges::replace(grid.heads.emplace_back(CellGrid::Head{std::string(head.name), head.is_number}).text, '_',
                         ' ');
  for (const Report::Row& row : report.rows()) {
    std::vector<std::string>& cells = grid.rows.emplace_back();
    if (is_ranked) cells.push_back(std::to_string(grid.rows.size()));
    for (const ColumnHead& head : heads)
      cells.push_back(&head == heads.data() && row.key.empty() ? "(unknown)" : to_string(report.cell(row, head.name)));
  }
  return grid;
}

/// Empty unless the games are all of one event.
std::string_view only_event(const Statistics& statistics) {
  const std::vector<Counts::Row> events = statistics[Grouping::event].rows();
  return events.size() == 1 ? events[0].key : "";
}

}  // namespace

void write_page(const Statistics& statistics, const std::vector<Report>& reports, Buffer& out) {
  constexpr std::string_view title = "Othello statistics";
  const std::string_view event = only_event(statistics);
  write_page_start(out, event.empty() ? title : event, event.empty() ? "" : title);
  out << "<nav>";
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
    if (report.grouping() == Grouping::player)
      write_page_remark(
          out, "By points, and then by discs. 'flipbook standings' ranks a tournament with its own tie-break.");
    write_page_table(out, grid_of(report));
  }
  write_page_remark(
      out, "A game that was not played to its end counts by its recorded result. In a win rate, a draw counts half.");
  write_page_end(out);
}

}  // namespace flipbook
