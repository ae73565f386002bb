#include "formats/reports/finding_text.h"

#include <fmt/format.h>

#include "core/base/unicode.h"
#include "formats/diagrams/text.h"
#include "formats/encoding/escape.h"
#include "formats/packing/workbook.h"

namespace flipbook {
namespace {

constexpr std::string_view explanation_indent = "        ";

std::string shown_on_one_line(std::string spaced) {
  std::replace(spaced.begin(), spaced.end(), '\t', ' ');
  return printable(spaced);
}

void write_headline(Buffer& out, const PlacedFinding& placed, bool has_colour) {
  const auto& [source, game, place] = placed.origin;
  const Finding& finding = placed.finding;
  if (has_colour) out << "\x1b[1m";
  write_printable(out, source);
  if (place.line == 0) {
    out << ':' << game;
  } else if (is_workbook_tab(source)) {
    out << ':' << cell_name(static_cast<std::size_t>(place.column), static_cast<std::size_t>(place.line));
  } else {
    out << ':' << place.line << ':' << place.column;
  }
  out << ": ";
  if (has_colour) out << (finding.severity == Severity::error ? "\x1b[31m" : "\x1b[33m");
  out << to_string(finding.severity) << (has_colour ? ":\x1b[0m game " : ": game ") << game;
  if (!placed.players.empty()) {
    write_printable(out << " (", placed.players);
    out << ')';
  }
  if (finding.move > 0) out << ", move " << finding.move;
  write_printable(out << ": ", finding.message);
  out << " [" << to_string(finding.fault) << "]\n";
}

void write_excerpt(Buffer& out, const Excerpt& excerpt, std::uint64_t line, Palette palette) {
  const std::string before = shown_on_one_line(excerpt.before);
  const std::string marked = shown_on_one_line(excerpt.marked);
  out << fmt::format("{:>5} | {}{}{}\n      | ", line, before, palette.red(marked), shown_on_one_line(excerpt.after));
  out.repeat(' ', display_width(before));
  out << palette.green('^' + std::string(std::max<std::size_t>(display_width(marked), 1) - 1, '~')) << '\n';
}

void write_position(Buffer& out, const Finding& finding, Palette palette) {
  if (!finding.board || !finding.ply) return;
  const Board& board = *finding.board;
  out << diagrams::board_text(board, finding.square,
                              palette.is_on ? diagrams::TextStyle::colour : diagrams::TextStyle::plain,
                              explanation_indent);
  const std::string legal = listed(board.legal_moves(board.to_move()));
  if (!legal.empty())
    out << explanation_indent << "legal moves for " << title(board.to_move()) << ": " << legal << '\n';
}

}  // namespace

void write_finding(Buffer& out, const PlacedFinding& placed, Palette palette, bool explains) {
  write_headline(out, placed, palette.is_on);
  if (explains && placed.excerpt) write_excerpt(out, *placed.excerpt, placed.origin.place.line, palette);
  if (explains) write_position(out, placed.finding, palette);
  if (!placed.correction.empty())
    out << explanation_indent << palette.green("likeliest correction: ") << placed.correction << '\n';
  out << placed.sequel;
}

std::string summary_of(const Tally& tally, Palette palette) {
  std::string statuses;
  for (std::size_t status = 0; status < status_names.size(); ++status) {
    if (tally.by_status[status] > 0)
      statuses += fmt::format("{}{} {}", statuses.empty() ? ": " : ", ", tally.by_status[status], status_names[status]);
  }
  const std::string verdict = fmt::format("{}, {}", counted(tally.errors, "error"), counted(tally.warnings, "warning"));
  return fmt::format("{}{}; {}, {}; {}\n", counted(tally.games(), "game"), statuses, counted(tally.moves, "move"),
                     counted(tally.passes, "pass", "es"),
                     tally.errors > 0     ? palette.red(verdict)
                     : tally.warnings > 0 ? palette.yellow(verdict)
                                          : palette.green(verdict));
}

Columns<PlacedFinding> finding_columns() {
  using Row = const PlacedFinding&;
  static constexpr Column<PlacedFinding> columns[]{
      {"source", [](Row row) { return std::string_view(row.origin.source); }},
      {"game", [](Row row) { return row.origin.game; }},
      {"line", [](Row row) { return known_if(row.origin.place.line != 0, row.origin.place.line); }},
      {"column", [](Row row) { return known_if(row.origin.place.column != 0, row.origin.place.column); }},
      {"severity", [](Row row) { return to_string(row.finding.severity); }},
      {"code", [](Row row) { return to_string(row.finding.fault); }},
      {"move", [](Row row) { return known_if(row.finding.move != 0, row.finding.move); }},
      {"square", [](Row row) { return row.finding.square ? to_string(*row.finding.square) : std::string(); }},
      {"message", [](Row row) { return std::string_view(row.finding.message); }},
  };
  return columns;
}

}  // namespace flipbook
