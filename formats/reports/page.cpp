#include "formats/reports/page.h"

#include "formats/encoding/escape.h"

namespace flipbook {
namespace {

constexpr std::string_view page_style = R"css(
:root { color-scheme: light dark; --ink: #1d2420; --soft: #5d6b63; --paper: #fbfbf8; --line: #dfe4de; --green: #2f855a; }
@media screen and (prefers-color-scheme: dark) { :root { --ink: #e6ebe7; --soft: #9aa8a0; --paper: #161a18; --line: #2c3430; --green: #48a877; } }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 76rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; }
h1 { margin: 0 0 .25rem; line-height: 1.2; overflow-wrap: anywhere; } h1 + p { margin-top: 0; } h2 { margin: 2.5rem 0 .75rem; } h3 { margin: 0 0 .5rem; font-size: 1rem; }
nav a { color: var(--green); margin-right: 1rem; display: inline-block; } p { color: var(--soft); max-width: 46rem; }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; margin: 1.5rem 0 2rem; color: var(--soft); }
.figures b { display: block; font-size: 1.6rem; color: var(--ink); }
.charts { columns: 22rem 2; column-gap: 3rem; } .charts > div { break-inside: avoid; padding-bottom: 1.5rem; } .charts table { width: 100%; }
table { border-collapse: separate; border-spacing: 0; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .45rem; text-align: right; white-space: nowrap; } .words { text-align: left; }
.scroll { max-height: 85vh; width: fit-content; max-width: 100%; overflow: auto; border: 1px solid var(--line); border-radius: 6px; margin-bottom: 1rem; }
.scroll th { position: sticky; top: 0; z-index: 1; background: var(--paper); white-space: normal; vertical-align: bottom; font-size: .8rem; }
.scroll td { border-top: 1px solid var(--line); font-size: .93rem; }
.scroll .rank, .scroll .name { position: sticky; left: 0; background: var(--paper); } .scroll th.rank, .scroll th.name { z-index: 2; }
.scroll .rank { box-sizing: border-box; width: 2.9rem; min-width: 2.9rem; padding-left: 0; } .scroll .rank + .name { left: 2.9rem; }
.scroll .name { white-space: normal; border-right: 1px solid var(--line); } .name div { width: max-content; max-width: min(44vw, 15rem); overflow-wrap: anywhere; }
.bar { width: 55%; } .bar i { display: block; height: .75rem; background: var(--green); border-radius: 0 2px 2px 0; print-color-adjust: exact; }
.charts .board { width: auto; } .board th { color: var(--soft); font-weight: normal; text-align: center; }
.board td { width: 2.3rem; height: 2.3rem; padding: 0; text-align: center; border: 1px solid var(--paper); print-color-adjust: exact; }
@media print {
  body { background: none; padding: 0; font-size: 9pt; } nav { display: none; } h2 { break-after: avoid; margin-top: 1.5rem; } tr { break-inside: avoid; }
  .scroll { max-height: none; overflow: visible; border: 0; width: auto; } .scroll th, .scroll .rank, .scroll .name { position: static; background: none; min-width: 0; width: auto; }
  .scroll td, .scroll th { font-size: 8.5pt; } .wide td, .wide th { font-size: 6pt; padding: 1pt 2pt; } .wide .name div { max-width: 80pt; }
}
)css";

void write_cell(Buffer& out, std::string_view element, const CellGrid& grid, std::size_t column,
                std::string_view text) {
  const bool is_name = column == grid.name_column;
  out << '<' << element
      << (is_name                        ? R"( class="name words"><div>)"
          : column < grid.name_column    ? R"( class="rank">)"
          : grid.heads[column].is_number ? ">"
                                         : R"( class="words">)");
  write_xml_text(out, text);
  out << (is_name ? "</div></" : "</") << element << '>';
}

}  // namespace

void write_page_start(Buffer& out, std::string_view title, std::string_view subtitle) {
  out << "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" "
         "href=\"data:,\">\n<title>";
  write_xml_text(out, title);
  out << "</title>\n<style>" << page_style << "</style>\n</head>\n<body>\n<h1>";
  write_xml_text(out, title);
  out << "</h1>\n";
  if (!subtitle.empty()) write_page_remark(out, subtitle);
}

void write_page_table(Buffer& out, const CellGrid& grid) {
  // More columns than this need smaller type on paper.
  constexpr std::size_t most_roomy_columns = 10;
  out << (grid.heads.size() > most_roomy_columns ? R"(<div class="scroll wide")" : R"(<div class="scroll")")
      << R"( tabindex="0"><table><thead><tr>)";
  for (std::size_t column = 0; column < grid.heads.size(); ++column)
    write_cell(out, "th", grid, column, grid.heads[column].text);
  out << "</tr></thead>\n";
  for (const std::vector<std::string>& row : grid.rows) {
    out << "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) write_cell(out, "td", grid, column, row[column]);
    out << "</tr>\n";
  }
  out << "</table></div>\n";
}

void write_page_remark(Buffer& out, std::string_view text) {
  write_xml_text(out << "<p>", text);
  out << "</p>\n";
}

void write_page_end(Buffer& out) { out << "</body>\n</html>\n"; }

}  // namespace flipbook
