#include <algorithm>
#include <bitset>
#include <tuple>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/result.h"
#include "formats/records/captions/headings.h"
#include "formats/records/grid/grid_table.h"

namespace flipbook::grid_records {
namespace {

constexpr std::size_t longest_line = 512;

GridCell read_cell(std::string_view typed, const NarrowText& line) {
  const std::string_view text = trim(typed, "\"");
  GridCell cell{.text = text.empty() ? std::string_view(line.place(typed.data()), 0) : line.original(text)};
  cell.left = display_width(between(line.place(line.text().data()), cell.text.data()));
  cell.right = cell.left + display_width(cell.text);
  std::string_view digits = trim(text, "()[]");
  for (const std::string_view disc : {"●", "○"}) {
    if (digits.starts_with(disc)) digits.remove_prefix(disc.size());
  }
  // A spreadsheet may save 12 as 12.0.
  if (digits.ends_with(".0") || digits.ends_with(".00")) digits = digits.substr(0, digits.find('.'));
  const int number =
      digits.size() <= 3 && !digits.empty() && is_digit(digits[0]) ? parse_integer(digits).value_or(-1) : -1;
  if (text.find_first_not_of(".-_") == std::string_view::npos || number == 0) return cell;
  cell.number = std::max(number, 0);
  const bool is_disc = is_one_of(
      text, {"x", "o", "b", "w", "n", "*", "#", "@", "xx", "oo", "**", "##", "●", "○", "◯", "⚫", "⚪", "黒", "白"});
  cell.kind = number > 0 ? GridCell::Kind::number : is_disc ? GridCell::Kind::disc : GridCell::Kind::unreadable;
  return cell;
}

/// Takes the caption off either end of a row.
void take_aside(GridLine& line) {
  std::vector<GridCell>& cells = line.cells;
  const auto is_word = [](const GridCell& cell) {
    if (cell.text.size() < 3) return false;
    return std::count_if(cell.text.begin(), cell.text.end(), is_letter) >= 3 ||
           parse_result(cell.text).value_or(Result{}).form == Result::Form::score;
  };
  const auto word = std::find_if(cells.begin(), cells.end(), is_word);
  if (word == cells.end()) return;
  // A middle row that leaves the centre blank has only six cells.
  const auto before = word - cells.begin();
  const bool stands_apart = !line.has_separators && before >= 6 && word->left >= word[-1].right + 3;
  if (before >= 8 || stands_apart) {
    line.aside = between(word->text.data(), end_of(line.text));
    cells.erase(word, cells.end());
    return;
  }
  const auto is_number = [](const GridCell& cell) { return cell.kind == GridCell::Kind::number; };
  if (line.has_separators && cells.end() - word >= 10 && std::count_if(word, cells.end(), is_number) >= 4 &&
      typed::read_heading(word->text).is_known()) {
    line.aside = between(word->text.data(), end_of(word[1].text));
    word[0] = word[1] = {};
  }
}

/// Reads a row such as "B49 W52 W36", in which no cell has another letter.
void read_coloured_numbers(std::vector<GridCell>& cells) {
  const auto number_in = [](const GridCell& cell) {
    const bool has_colour = cell.text.starts_with('B') || cell.text.starts_with('W');
    return has_colour && cell.text.size() <= 3 ? parse_integer<std::uint8_t>(cell.text.substr(1)).value_or(0) : 0;
  };
  const auto fits = [&](const GridCell& cell) {
    return cell.kind != GridCell::Kind::unreadable || number_in(cell) > 0;
  };
  if (cells.size() < 6 || !std::all_of(cells.begin(), cells.end(), fits)) return;
  for (GridCell& cell : cells) {
    if (cell.kind == GridCell::Kind::unreadable)
      std::tie(cell.kind, cell.number) = std::pair(GridCell::Kind::number, number_in(cell));
  }
}

}  // namespace

char separator_of(std::string_view text) {
  char best = ' ';
  std::ptrdiff_t most = 1;
  for (const char separator : {'|', ';', ',', '\t'}) {
    if (const auto count = std::count(text.begin(), text.end(), separator); count > most) {
      best = separator;
      most = count;
    }
  }
  return best;
}

GridLine::GridLine(std::string_view line) : text(line) {
  if (line.size() > longest_line) return;
  const NarrowText narrow(line);
  std::string_view rest = narrow.text();
  // Mail's marks of a quotation.
  while (rest.starts_with('>') || rest.starts_with(" >")) rest.remove_prefix(1);
  const bool is_rule = rest.find_first_not_of(" \t+-=_|:") == std::string_view::npos &&
                       (contains(rest, "---") || contains(rest, "-+") || contains(rest, "==") ||
                        contains(rest, "|--|--|") || contains(rest, "___"));
  if (trim(rest).empty() && std::count(rest.begin(), rest.end(), '\t') < 7) kind = Kind::spacing;
  if (is_rule) kind = Kind::spacing;
  if (kind == Kind::spacing) return;

  const char separator = separator_of(rest);
  has_separators = separator != ' ';
  // Bars around the table alone are a frame, and spaces part the cells within it.
  if (separator == '|' && std::count(rest.begin(), rest.end(), '|') < 4) has_separators = false;
  const auto is_gap = [](char c) { return is_space(c) || c == '|'; };
  cells.reserve(10);
  while (!rest.empty()) {
    if (!has_separators) take_while(rest, is_gap);
    const std::string_view typed =
        has_separators ? take_until(rest, separator) : take_while(rest, [&](char c) { return !is_gap(c); });
    if (has_separators || !typed.empty()) cells.push_back(read_cell(typed, narrow));
  }

  take_aside(*this);
  read_coloured_numbers(cells);

  std::string letters;
  std::size_t numbers = 0;
  std::size_t odd = 0;
  std::size_t wide = 0;
  std::size_t words = 0;
  for (const GridCell& cell : cells) {
    if (cell.right - cell.left > 16) return;
    words += std::ranges::count_if(cell.text, is_letter) >= 3 ? 1 : 0;
    wide += cell.right - cell.left > 6 ? 1 : 0;
    numbers += cell.kind == GridCell::Kind::number ? 1 : 0;
    odd += cell.kind == GridCell::Kind::unreadable && !contains(cell.text, '?') ? 1 : 0;
    if (cell.kind != GridCell::Kind::blank) letters += NarrowText(cell.text).text();
  }
  // Among many numbers, "illegible" or "#DIV/0!" is one bad cell, and no sign of a caption.
  if (wide > 1 || (words > 1 && numbers < 6) || (wide == 1 && (cells.size() < 8 || numbers < 5))) return;
  is_reversed = equal_ignoring_case(letters, "hgfedcba");
  if (is_reversed || (letters.size() % 8 == 0 && starts_ignoring_case(letters, "abcdefgh"))) {
    kind = Kind::labels;
  } else if (letters.empty() && has_separators) {
    kind = aside.empty() ? Kind::empty_row : Kind::other;
  } else if (odd == 0 || (numbers > 2 * odd) ||
             (cells.size() >= 8 && odd == 1 && std::none_of(cells.begin(), cells.end(), [](const GridCell& cell) {
                return cell.right - cell.left > 3;
              }))) {
    kind = Kind::row;
  }
}

std::string_view take_sheet(std::string_view& text) {
  const char* begin = text.data();
  const char* end = begin;
  std::bitset<1000> seen;
  int rows = 0;
  int gaps = 0;
  bool is_tabular = false;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const GridLine line(take_until(rest, '\n'));
    if (line.kind == GridLine::Kind::other || (line.kind == GridLine::Kind::labels && line.text.data() != begin)) break;
    is_tabular |= line.kind == GridLine::Kind::labels || line.cells.size() >= 7;
    gaps += line.kind == GridLine::Kind::empty_row || trim(line.text).empty() ? 1 : 0;
    if (line.kind != GridLine::Kind::row) continue;
    std::bitset<1000> numbers;
    for (const GridCell& cell : line.cells) numbers[static_cast<std::size_t>(cell.number)] = cell.number > 0;
    // Past a gap, a row is this sheet's if its numbers are new. A ninth row directly below is this sheet's fault, but
    // sixteen are two sheets.
    const bool repeats = (numbers & seen).count() > 1 + numbers.count() / 4;
    const bool is_next_sheet =
        rows >= 8 ? gaps > 0 || GridLine(rest.substr(0, rest.find('\n'))).kind == GridLine::Kind::row
                  : rows > 0 && gaps > 0 && (gaps > 3 || repeats || (numbers[1] && seen[1] && rows > 2));
    if (is_next_sheet) break;
    seen |= numbers;
    gaps = 0;
    ++rows;
    end = rest.data();
  }
  const bool counts_from_one = seen.any() && (seen >> (seen.count() + 1)).none();
  const bool is_sheet = (rows >= 3 && seen.count() >= 6) ||
                        (is_tabular && counts_from_one && (rows > 1 || seen.count() < 4)) || (rows == 8 && seen.any());
  return is_sheet ? between(begin, end) : std::string_view{};
}

std::string_view find_sheet(std::string_view text) {
  while (!text.empty()) {
    std::string_view rest = text;
    const GridLine::Kind kind = GridLine(take_until(rest, '\n')).kind;
    if (kind != GridLine::Kind::row && kind != GridLine::Kind::labels) {
      text = rest;
    } else if (const std::string_view sheet = take_sheet(text); !sheet.empty()) {
      return sheet;
    }
  }
  return {};
}

}  // namespace flipbook::grid_records
