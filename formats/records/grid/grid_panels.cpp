#include "formats/records/grid/grid_panels.h"

#include <tuple>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/records/grid/grid_table.h"

namespace flipbook::grid_records {
namespace {

/// The column, of cells or of characters, at which each sheet after the first starts.
std::vector<std::size_t> find_cuts(const std::vector<bool>& is_used, std::size_t sheets) {
  const auto first = static_cast<std::size_t>(std::find(is_used.begin(), is_used.end(), true) - is_used.begin());
  const std::size_t width = (is_used.size() - first) / sheets;
  std::vector<std::size_t> cuts;
  for (std::size_t sheet = 1; sheet < sheets; ++sheet) {
    // The widest gap near where an even division would fall.
    const std::size_t even = first + sheet * width;
    std::size_t best = even;
    for (std::size_t at = even - width / 4, gap = 0, widest = 0; at <= even + width / 4; ++at) {
      gap = is_used[at] ? 0 : gap + 1;
      if (gap > widest) std::tie(widest, best) = std::pair(gap, at + 1);
    }
    cuts.push_back(best);
  }
  return cuts;
}

/// The byte at which that column starts, or else the word that crosses it.
std::size_t offset_of_column(std::string_view line, std::size_t column, char separator) {
  std::string_view rest = line;
  for (std::size_t at = 0; at < column && !rest.empty();) {
    const char* start = rest.data();
    separator == ' ' ? void(take_character(rest)) : void(take_until(rest, separator));
    at += separator == ' ' ? display_width(between(start, rest.data())) : 1;
  }
  const std::size_t offset = line.size() - rest.size();
  return separator != ' ' || rest.empty() ? offset : line.find_last_of(' ', offset) + 1;
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  constexpr std::size_t lines_of_a_sheet = 9;
  std::vector<std::string_view> lines;
  lines.reserve(lines_of_a_sheet);
  while (!text.empty()) lines.push_back(take_until(text, '\n'));
  return lines;
}

std::vector<Panel> side_by_side(std::string_view above, std::string_view rows, std::string_view below) {
  // Even the fullest row may lack a move or two.
  const auto sheets_in = [](std::size_t cells) { return (cells + 2) / 8; };
  bool is_wide = false;
  for (std::string_view rest = rows; !rest.empty();)
    is_wide |= sheets_in(GridLine::of(take_until(rest, '\n')).cells.size()) > 1;
  if (!is_wide) return {};
  std::vector<bool> is_used;
  std::size_t most_cells = 0;
  char separator = ' ';
  for (const std::string_view text : lines_of(rows)) {
    const GridLine& line = GridLine::of(text);
    if (line.kind != GridLine::Kind::row) continue;
    if (line.has_separators) separator = separator_of(NarrowText(text).text());
    std::size_t filled = 0;
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const GridCell& cell = line.cells[i];
      if (cell.text.empty()) continue;
      ++filled;
      const auto [left, right] =
          line.has_separators ? std::pair(i, i + 1) : std::pair<std::size_t, std::size_t>(cell.left, cell.right);
      is_used.resize(std::max(is_used.size(), right));
      for (std::size_t at = left; at < right; ++at) is_used[at] = true;
    }
    most_cells = std::max(most_cells, filled);
  }
  const std::size_t sheets = sheets_in(most_cells);
  if (sheets < 2) return {};
  const std::vector<std::size_t> cuts = find_cuts(is_used, sheets);
  std::vector<Panel> panels(sheets);
  for (const auto& [text, part] :
       {std::pair{above, &Panel::captions}, {rows, &Panel::rows}, {below, &Panel::captions}}) {
    for (const std::string_view line : lines_of(text)) {
      for (std::size_t sheet = 0, start = 0; sheet < sheets; ++sheet) {
        const std::size_t end =
            sheet < cuts.size() ? std::max(start, offset_of_column(line, cuts[sheet], separator)) : line.size();
        (panels[sheet].*part).push_back(line.substr(start, end - start));
        start = end;
      }
    }
  }
  return panels;
}

}  // namespace flipbook::grid_records
