#include "formats/reports/standings_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/encoding/escape.h"
#include "formats/reports/page.h"
#include "formats/reports/paper_table.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

constexpr std::string_view crosstable_key =
    "4B+39: against the player of row 4, as Black, won with 39 discs. - is a loss, = a draw, F a forfeit and T a loss "
    "on time.";

/// With no more decimals than it has.
std::optional<Decimal> exactly(std::optional<double> number) {
  if (!number) return std::nullopt;
  const auto is_whole = [](double value) { return std::abs(value - std::round(value)) < 1e-6; };
  return Decimal{*number, is_whole(*number) ? 0 : is_whole(10 * *number) ? 1 : 2};
}

std::string cell_of(const RoundResult& result) {
  const std::string against = result.ending == Ending::bye ? "bye"
                              : result.opponent            ? std::to_string(*result.opponent + 1)
                                                           : "?";
  return fmt::format("{}{}{}{}{}", against, result.colour ? title(*result.colour).substr(0, 1) : "",
                     result.points == 1   ? '+'
                     : result.points == 0 ? '-'
                                          : '=',
                     to_string(value_of(exactly(result.discs))),
                     result.ending == Ending::forfeited   ? "F"
                     : result.ending == Ending::timed_out ? "T"
                                                          : "");
}

std::string round_cell(const Standing& row, std::size_t column) {
  const auto result = std::ranges::lower_bound(row.results, column, {}, &RoundResult::column);
  return result != row.results.end() && result->column == column ? cell_of(*result) : "";
}

std::string spelled(const Standing& row, std::string_view name) {
  return to_string(std::ranges::find(standing_columns(), name, [](const Column<Standing>& column) {
                     return column.head.name;
                   })->value(row));
}

/// Points come straight after the name, so that a phone shows them together.
CellGrid standings_grid(const Standings& standings) {
  std::vector<std::pair<std::string_view, CellGrid::Head>> columns{
      {"rank", {"Rank", true}},   {"player", {"Player"}},     {"points", {"Points", true}},
      {"bq", {"BQ", true}},       {"discs", {"Discs", true}}, {"wins", {"Won", true}},
      {"draws", {"Drawn", true}}, {"losses", {"Lost", true}}, {"country", {"Country"}}};
  if (std::ranges::all_of(standings.rows, [](const Standing& row) { return row.entrant.country.empty(); }))
    columns.pop_back();
  if (standings.brightwell == 0 || standings.rule_source == RuleSource::list)
    std::erase_if(columns, [](const auto& column) { return column.first == "bq"; });
  if (std::ranges::any_of(standings.finals.places, [](std::size_t place) { return place != 0; }))
    columns.insert(columns.begin() + 3, {"place", {"Place", true}});
  CellGrid grid{.name_column = 1};
  for (const auto& column : columns) grid.heads.push_back(column.second);
  for (const Standing& row : standings.rows) {
    std::vector<std::string>& cells = grid.rows.emplace_back();
    for (const auto& column : columns) cells.push_back(spelled(row, column.first));
  }
  return grid;
}

/// A server's games, in which a few have played thousands, would fill gigabytes with empty cells.
void demand_drawable_crosstable(const Standings& standings) {
  constexpr std::uint64_t most_cells = 20'000'000;
  if (std::uint64_t{standings.rows.size()} * standings.rounds.size() <= most_cells) return;
  throw Failure(
      fmt::format("a crosstable may have at most 20 million cells, and this one has {} players by {} rounds; "
                  "the standings alone can be written as a table or as csv",
                  standings.rows.size(), standings.rounds.size()));
}

/// Visits its parts in turn, each with as many rounds as fit across a page.
void for_each_crosstable_grid(const Standings& standings, const std::function<void(const CellGrid&)>& visit) {
  constexpr std::size_t most_rounds = 13;
  for (std::size_t first = 0; first < standings.rounds.size(); first += most_rounds) {
    const std::size_t end = std::min(first + most_rounds, standings.rounds.size());
    CellGrid grid{.heads = {{"Row", true}, {"Player"}, {"Points", true}}, .name_column = 1};
    for (std::size_t column = first; column < end; ++column)
      grid.heads.push_back({fmt::format("R{}", standings.rounds[column]), true});
    for (const Standing& row : standings.rows) {
      std::vector<std::string>& cells = grid.rows.emplace_back();
      cells.reserve(grid.heads.size());
      cells.insert(cells.end(), {std::to_string(grid.rows.size()), row.player, spelled(row, "points")});
      for (std::size_t column = first; column < end; ++column) cells.push_back(round_cell(row, column));
    }
    visit(grid);
  }
}

std::string rule_sentence(const Standings& standings) {
  const std::string rule = "Ties are broken by " + tiebreak_name(standings.brightwell);
  switch (standings.rule_source) {
    case RuleSource::stated: return rule + ", as the list states.";
    case RuleSource::fitted: return rule + ", which gives the list's order.";
    case RuleSource::assumed: return rule + "; the event's own rule is not known.";
    case RuleSource::list: return "The order is the list's own; no usual tie-break gives it.";
    default: return rule + '.';
  }
}

CellGrid finals_grid(const Finals& finals) {
  CellGrid grid{.heads = {{"Match"}, {"Player"}, {"Score"}, {"Against"}, {"Games"}}};
  for (const FinalsMatch& match : finals.matches) {
    std::string games;
    for (const std::string& game : match.games) games += (games.empty() ? "" : ", ") + game;
    grid.rows.push_back({match.stage, match.players[0], fmt::format("{}-{}", match.points[0], match.points[1]),
                         match.players[1], games});
  }
  return grid;
}

void write_lines(const std::vector<std::string>& lines, Buffer& out) {
  for (const std::string& line : lines) out << printable(line) << '\n';
}

void write_finals_text(const Finals& finals, Buffer& out) {
  CellGrid grid = finals_grid(finals);
  std::vector<std::size_t> widths(grid.heads.size());
  for (std::vector<std::string>& row : grid.rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], display_width(row[i] = printable(row[i])));
  }
  out << '\n' << printable(finals_title(finals)) << '\n';
  for (const std::vector<std::string>& row : grid.rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i)
      out << row[i] << std::string(widths[i] + 2 - display_width(row[i]), ' ');
    out << row.back() << '\n';
  }
  write_lines(finals_remarks(finals), out);
}

}  // namespace

std::string standings_title(const Standings& standings) {
  if (!standings.has_rounds || standings.rounds.empty()) return "Standings";
  const int last = standings.rounds.back();
  const bool has_gaps = last - standings.rounds[0] >= std::ssize(standings.rounds);
  if (has_gaps) return fmt::format("Standings in rounds {}", fmt::join(standings.rounds, ", "));
  return standings.rounds[0] == 1      ? fmt::format("Standings after round {}", last)
         : standings.rounds[0] == last ? fmt::format("Standings in round {}", last)
                                       : fmt::format("Standings in rounds {} to {}", standings.rounds[0], last);
}

std::vector<std::string> standings_remarks(const Standings& standings) {
  std::vector<std::string> remarks{rule_sentence(standings)};
  if (standings.rule_source == RuleSource::list) return remarks;
  if (standings.brightwell != 0)
    remarks.push_back(fmt::format("The quotient (BQ) is a player's discs plus {:.4g} times the opponents' points.",
                                  standings.brightwell));
  if (std::ranges::any_of(standings.rows, [](const Standing& row) { return !row.discs; }))
    remarks.emplace_back("Where the discs of a game are not known, ties are not broken.");
  return remarks;
}

std::vector<std::string> finals_remarks(const Finals& finals) {
  if (!finals.champion.empty()) return {finals.outcome + '.', "Rank is after the rounds, and place after the finals."};
  return {finals.readings.empty() ? "These games name no champion."
                                  : "It is not clear what these games decide, so no champion is named."};
}

std::string finals_title(const Finals& finals) {
  return finals.champion.empty() ? "After the rounds" : "Champion: " + finals.champion;
}

Columns<Standing> standing_columns() {
  using Row = const Standing&;
  static constexpr Column<Standing> columns[]{
      {"rank", [](Row row) { return row.rank; }},
      {"player", [](Row row) { return std::string_view(row.player); }},
      {"id", [](Row row) { return std::string_view(row.entrant.id); }},
      {"games", [](Row row) { return row.games; }},
      {"wins", [](Row row) { return row.wins; }},
      {"draws", [](Row row) { return row.draws; }},
      {"losses", [](Row row) { return row.losses; }},
      {"points",
       [](Row row) {
         return Decimal{row.points, 1};
       }},
      {"discs", [](Row row) { return exactly(row.discs); }},
      {"bq", [](Row row) { return exactly(row.quotient); }},
      {"place", [](Row row) { return row.place; }},
      {"country", [](Row row) { return std::string_view(row.entrant.country); }, Shown::on_request},
  };
  return columns;
}

std::string unclear_finals_text(const Finals& finals) {
  std::string text = fmt::format("no champion is named, since the games after the rounds can be read in {} ways:",
                                 finals.readings.size());
  for (std::size_t i = 0; i < finals.readings.size(); ++i)
    text += fmt::format("{} ({}) {}", i > 0 ? ";" : "", i + 1, finals.readings[i]);
  return text;
}

std::string print_standings(const Standings& standings, bool is_crosstable, const TableOptions& options,
                            Output& output) {
  const Columns<Standing> columns = standing_columns();
  std::vector<ColumnHead> heads = heads_of(columns);
  std::vector<std::string> round_names;
  for (const int round : standings.rounds) {
    if (is_crosstable) round_names.push_back("r" + std::to_string(round));
  }
  for (ColumnHead& head : heads) {
    if (is_crosstable && is_one_of(head.name, {"id", "games", "wins", "draws", "losses"}))
      head.shown = Shown::on_request;
  }
  for (const std::string& name : round_names) heads.push_back({name, true});
  Table table(output, heads, options);
  const bool is_for_reading = table.style() == TableStyle::table && table.has_usual_columns() &&
                              !options.has_no_header && !standings.rows.empty();
  if (is_for_reading)
    output.write(printable(standings.title + (standings.title.empty() ? "" : ": ") + standings_title(standings)) +
                 '\n');
  Buffer rows;
  for (const Standing& row : standings.rows) {
    table.write_row(
        [&](std::size_t column) {
          return column < columns.size() ? columns[column].value(row)
                                         : value_of(round_cell(row, column - columns.size()));
        },
        rows);
  }
  table.add(rows.view());
  std::string note = table.finish();
  if (!is_for_reading) return note;
  Buffer below;
  write_lines(standings_remarks(standings), below);
  if (!standings.finals.matches.empty()) write_finals_text(standings.finals, below);
  output.write(below.view());
  return note;
}

void write_standings_page(const Standings& standings, Output& output) {
  demand_drawable_crosstable(standings);
  Buffer out;
  const bool has_title = !standings.title.empty();
  write_page_start(out, has_title ? standings.title : standings_title(standings),
                   has_title ? standings_title(standings) : "");
  if (const Finals& finals = standings.finals; !finals.matches.empty()) {
    write_xml_text(out << "<h2>", finals_title(finals));
    out << "</h2>\n";
    write_page_table(out, finals_grid(finals));
    for (const std::string& remark : finals_remarks(finals)) write_page_remark(out, remark);
    out << "<h2>" << standings_title(standings) << "</h2>\n";
  }
  write_page_table(out, standings_grid(standings));
  for (const std::string& remark : standings_remarks(standings)) write_page_remark(out, remark);
  out << "<h2>Crosstable</h2>\n";
  write_page_remark(out, crosstable_key);
  for_each_crosstable_grid(standings, [&](const CellGrid& grid) {
    output.write(out.view());
    out.clear();
    write_page_table(out, grid);
  });
  write_page_end(out);
  output.write(out.view());
}

void add_standings_pages(const Standings& standings, diagrams::Paper paper, diagrams::Bulletin& bulletin) {
  demand_drawable_crosstable(standings);
  if (const Finals& finals = standings.finals; !finals.matches.empty())
    add_paper_table(bulletin, paper, finals_title(finals), finals_grid(finals), finals_remarks(finals));
  add_paper_table(bulletin, paper, standings_title(standings), standings_grid(standings), standings_remarks(standings));
  for_each_crosstable_grid(standings, [&](const CellGrid& grid) {
    add_paper_table(bulletin, paper, "Crosstable", grid, {std::string(crosstable_key)});
  });
}

}  // namespace flipbook
