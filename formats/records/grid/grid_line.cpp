#include <algorithm>
#include <bitset>
#include <utility>

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/result.h"
#include "formats/records/captions/headings.h"
#include "formats/records/grid/grid_table.h"
#include "formats/records/syntax/marked_bytes.h"
#include "formats/system/byte_vector.h"

namespace flipbook::grid_records {
namespace {

constexpr std::size_t longest_line = 512;

/// `text` is the cell's, made narrow.
void read_content(std::string_view text, GridCell& cell) {
  // No word of a caption is a number or a disc.
  if (text.size() > 2 && is_letter(text[0])) return void(cell.kind = GridCell::Kind::unreadable);
  std::string_view digits = trim(text, "()[]");
  for (const std::string_view disc : {"●", "○"}) {
    if (digits.starts_with(disc)) digits.remove_prefix(disc.size());
  }
  // A spreadsheet may save 12 as 12.0.
  if (digits.ends_with(".0") || digits.ends_with(".00")) digits = digits.substr(0, digits.find('.'));
  const int number =
      digits.size() <= 3 && !digits.empty() && is_digit(digits[0]) ? parse_integer(digits).value_or(-1) : -1;
  if (std::ranges::all_of(text, [](char c) { return contains(".-_", c); }) || number == 0) return;
  cell.number = static_cast<std::int16_t>(std::max(number, 0));
  const bool is_disc = is_one_of(
      text, {"x", "o", "b", "w", "n", "*", "#", "@", "xx", "oo", "**", "##", "●", "○", "◯", "⚫", "⚪", "黒", "白"});
  cell.kind = number > 0 ? GridCell::Kind::number : is_disc ? GridCell::Kind::disc : GridCell::Kind::unreadable;
}

/// As `read_content`, but quick for a blank, a disc and a column's letter.
void read_other_content(std::string_view text, GridCell& cell) {
  if (text.empty()) return;
  if (text.size() == 1 && is_ascii(text[0]) && !is_digit(text[0])) {
    static const auto kinds = [] {
      std::array<GridCell::Kind, 0x80> table{};
      for (std::size_t code = 0; code < table.size(); ++code) {
        GridCell alone;
        read_content(std::string(1, static_cast<char>(code)), alone);
        table.at(code) = alone.kind;
      }
      return table;
    }();
    cell.kind = kinds[static_cast<unsigned char>(text[0])];
  } else {
    read_content(text, cell);
  }
}

template <class Visit>
void for_each_separated(std::string_view text, char separator, Visit visit) {
  std::size_t start = 0;
  for_each_marked<false>(
      text, [&](Bytes16 bytes) { return bytes == static_cast<std::uint8_t>(separator); },
      [&](std::size_t end) __attribute__((always_inline)) {
        if (start < text.size()) visit(std::string_view(text.data() + start, end - start));
        start = end + 1;
      });
}

/// A bar parts cells as a space does.
template <class Visit>
void for_each_spaced(std::string_view text, Visit visit) {
  for_each_word_between(
      text, [](Bytes16 bytes) { return (bytes == ' ') | (bytes == '|') | ((bytes >= '\t') & (bytes <= '\r')); }, visit);
}

/// Gives a cell of a line that is not ASCII its own bytes and columns.
void place_in_original(GridCell& cell, const NarrowText& line) {
  cell.text = cell.text.empty() ? std::string_view(line.place(cell.text.data()), 0) : line.original(cell.text);
  cell.left = static_cast<std::uint16_t>(display_width(between(line.place(line.text().data()), cell.text.data())));
  cell.right = static_cast<std::uint16_t>(cell.left + display_width(cell.text));
}

/// Whether a line starts with a word that no row has, and has too few numbers to outweigh it.
bool is_plain_caption(std::string_view line) {
  if (line.empty() || !is_letter(line[0])) return false;
  constexpr std::size_t fewest_letters = 4;
  constexpr int most_numbers = 2;
  std::string_view rest = line;
  if (take_while(rest, is_letter).size() < fewest_letters || starts_ignoring_case(line, "abcd") ||
      starts_ignoring_case(line, "hgfe") || !(rest.empty() || rest[0] == ' ' || rest.starts_with(": ")))
    return false;
  const auto is_special = [](Bytes16 bytes) {
    return (bytes >= 0x80) | (bytes == '|') | (bytes == ';') | (bytes == ',') | (bytes == '\t');
  };
  if (any_byte(line, is_special)) return false;
  int numbers = 0;
  std::size_t word_end = 0;
  for_each_marked<false>(
      rest, [](Bytes16 bytes) { return Bytes16(bytes - '0') <= 9; },
      [&](std::size_t digit) {
        if (digit < word_end || digit == rest.size()) return;
        ++numbers;
        for (word_end = digit; word_end < rest.size() && !is_space(rest[word_end]);) ++word_end;
      });
  return numbers <= most_numbers;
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
    if (cell.kind != GridCell::Kind::unreadable) continue;
    cell.number = static_cast<std::int16_t>(number_in(cell));
    cell.kind = GridCell::Kind::number;
  }
}

}  // namespace

char separator_of(std::string_view text) {
  if (!has_any_of<'|', ';', ',', '\t'>(text)) return ' ';
  // Most rows have only one kind.
  const char first = text[length_before<'|', ';', ',', '\t'>(text)];
  const auto is_other = [&](Bytes16 bytes) {
    return ((bytes == '|') | (bytes == ';') | (bytes == ',') | (bytes == '\t')) &
           (bytes != static_cast<std::uint8_t>(first));
  };
  if (!any_byte(text, is_other)) return text.find(first) != text.rfind(first) ? first : ' ';
  const std::array counts{std::size_t{1}, count_bytes<'|'>(text), count_bytes<';'>(text), count_bytes<','>(text),
                          count_bytes<'\t'>(text)};
  return " |;,\t"[std::ranges::max_element(counts) - counts.begin()];
}

const GridLine& GridLine::of(std::string_view line) {
  // By its place, so that the lines of two sheets do not displace each other.
  struct Known {
    GridLine line;
    std::string bytes;
  };
  constexpr std::size_t shortest_row = 8;
  FLIPBOOK_PER_THREAD(recent, std::array<Known, 128>);
  Known& known = recent[reinterpret_cast<std::uintptr_t>(line.data()) / shortest_row % recent.size()];
  const std::string_view telling = line.substr(0, longest_line + 1);
  if (known.line.text.data() != line.data() || known.line.text.size() != line.size() ||
      !are_equal(known.bytes, telling) || line.empty()) {
    known.line.read(line);
    known.bytes = telling;
  }
  return known.line;
}

GridLine::Kind GridLine::kind_of(std::string_view line) {
  return line.empty() ? Kind::spacing : is_plain_caption(line) ? Kind::other : of(line).kind;
}

void GridLine::read(std::string_view line) {
  kind = Kind::other;
  text = line;
  has_separators = is_reversed = false;
  cells.clear();
  aside = {};
  if (line.size() > longest_line) return;
  const NarrowText narrow(line);
  std::string_view rest = narrow.text();
  // Mail's marks of a quotation.
  while (rest.starts_with('>') || rest.starts_with(" >")) rest.remove_prefix(1);
  const bool is_rule = std::ranges::all_of(rest, [](char c) { return contains(" \t+-=_|:", c); }) &&
                       (contains(rest, "---") || contains(rest, "-+") || contains(rest, "==") ||
                        contains(rest, "|--|--|") || contains(rest, "___"));
  if (trim_front(rest).empty() && std::count(rest.begin(), rest.end(), '\t') < 7) kind = Kind::spacing;
  if (is_rule) kind = Kind::spacing;
  if (kind == Kind::spacing) return;

  const char separator = separator_of(rest);
  has_separators = separator != ' ';
  // Bars around the table alone are a frame, and spaces part the cells within it.
  if (separator == '|' && std::count(rest.begin(), rest.end(), '|') < 4) has_separators = false;
  bool are_plain = true;
  const char* const line_start = narrow.text().data();
  const auto add_cell = [&](std::string_view typed) __attribute__((always_inline)) {
    const auto at = [&](std::string_view part) { return static_cast<std::uint16_t>(part.data() - line_start); };
    GridCell& cell = cells.emplace_back();
    const auto is_short_number = [&] { return typed.size() - 1 < 2 && is_digit(typed[0]) && is_digit(typed.back()); };
    if (!is_short_number()) {
      const std::string_view content = trim(typed, "\"");
      typed = content.empty() ? typed.substr(0, 0) : content;
    }
    if (is_short_number()) {
      // Of one digit or two, without a branch on which.
      const int tens = (typed[0] - '0') * static_cast<int>(typed.size() - 1);
      cell.number = static_cast<std::int16_t>(10 * tens + typed.back() - '0');
      cell.kind = cell.number > 0 ? GridCell::Kind::number : GridCell::Kind::blank;
    } else {
      read_other_content(typed, cell);
      const bool is_narrow = typed.size() <= 2 || count_characters(typed) == 1;
      are_plain &= is_narrow && cell.kind != GridCell::Kind::unreadable;
    }
    cell.text = typed;
    cell.left = at(typed);
    cell.right = static_cast<std::uint16_t>(at(typed) + typed.size());
  };
  has_separators ? for_each_separated(rest, separator, add_cell) : for_each_spaced(rest, add_cell);
  if (narrow.text().data() != line.data()) {
    for (GridCell& cell : cells) place_in_original(cell, narrow);
  }
  const auto first =
      std::ranges::find_if(cells, [](const GridCell& cell) { return cell.kind != GridCell::Kind::blank; });
  if (are_plain && first != cells.end() && first->kind == GridCell::Kind::number) {
    kind = Kind::row;
    return;
  }
  take_aside(*this);
  read_coloured_numbers(cells);
  settle_kind();
}

void GridLine::settle_kind() {
  std::string letters;
  std::size_t numbers = 0;
  std::size_t odd = 0;
  std::size_t wide = 0;
  std::size_t words = 0;
  for (const GridCell& cell : cells) {
    if (cell.right - cell.left > 16) return;
    words += cell.text.size() >= 3 && std::ranges::count_if(cell.text, is_letter) >= 3 ? 1 : 0;
    wide += cell.right - cell.left > 6 ? 1 : 0;
    numbers += cell.kind == GridCell::Kind::number ? 1 : 0;
    odd += cell.kind == GridCell::Kind::unreadable &&
                   (cell.text.size() == 1 ? cell.text[0] != '?' : !contains(cell.text, '?'))
               ? 1
               : 0;
    if (cell.kind == GridCell::Kind::blank) continue;
    cell.text.size() == 1 && is_ascii(cell.text[0]) ? letters += cell.text[0] : letters += NarrowText(cell.text).text();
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
  using Numbers = std::bitset<1000>;
  // The numbers of a sound sheet fit one word. Cells without a number set its bit 0.
  constexpr std::size_t low_numbers = 64;
  std::uint64_t low = 0;
  Numbers high;
  int rows = 0;
  int gaps = 0;
  bool is_tabular = false;
  const auto repeats_numbers = [&](const GridLine& row) {
    const Numbers seen = high | Numbers(low);
    Numbers numbers;
    for (const GridCell& cell : row.cells) numbers[static_cast<std::size_t>(cell.number)] = cell.number > 0;
    return (numbers & seen).count() > 1 + numbers.count() / 4 || (numbers[1] && seen[1] && rows > 2);
  };
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view typed = take_until(rest, '\n');
    if (is_plain_caption(typed)) break;
    // A ninth row directly below is this sheet's fault, but sixteen are two sheets.
    const bool is_past_end =
        rows >= 8 && (gaps > 0 || GridLine::kind_of(rest.substr(0, rest.find('\n'))) == GridLine::Kind::row);
    const GridLine& line = GridLine::of(typed);
    if (line.kind == GridLine::Kind::other || (line.kind == GridLine::Kind::labels && line.text.data() != begin)) break;
    is_tabular |= line.kind == GridLine::Kind::labels || line.cells.size() >= 7;
    gaps += line.kind == GridLine::Kind::empty_row || trim_front(line.text).empty() ? 1 : 0;
    if (line.kind != GridLine::Kind::row) continue;
    // Past a gap, a row is this sheet's if its numbers are new.
    if (rows >= 8 ? is_past_end : rows > 0 && gaps > 0 && (gaps > 3 || repeats_numbers(line))) break;
    for (const GridCell& cell : line.cells) {
      const auto number = static_cast<std::size_t>(cell.number);
      number < low_numbers ? void(low |= std::uint64_t{1} << number) : void(high[number] = true);
    }
    gaps = 0;
    ++rows;
    end = rest.data();
  }
  const Numbers seen = high | Numbers(low & ~std::uint64_t{1});
  const std::size_t distinct = high.any() ? seen.count() : static_cast<std::size_t>(std::popcount(low >> 1));
  const auto counts_from_one = [&] { return distinct > 0 && (seen >> (distinct + 1)).none(); };
  const bool is_sheet = (rows >= 3 && distinct >= 6) ||
                        (is_tabular && counts_from_one() && (rows > 1 || distinct < 4)) || (rows == 8 && distinct > 0);
  return is_sheet ? between(begin, end) : std::string_view{};
}

std::string_view find_sheet(std::string_view text) {
  while (!text.empty()) {
    std::string_view rest = text;
    const GridLine::Kind kind = GridLine::kind_of(take_until(rest, '\n'));
    if (kind != GridLine::Kind::row && kind != GridLine::Kind::labels) {
      text = rest;
    } else if (const std::string_view sheet = take_sheet(text); !sheet.empty()) {
      return sheet;
    }
  }
  return {};
}

}  // namespace flipbook::grid_records
