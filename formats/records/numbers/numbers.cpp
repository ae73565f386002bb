// Moves as numbers, a game on each line: 37 43 18…, [37, 43, 18…], or the rows of a table with a column for each move.

#include "formats/records/format.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/records/syntax/result_claims.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::numbers_records {
namespace {

struct Layout {
  /// Where the first game or its header is.
  std::size_t offset = 0;
  std::string header;
  char separator = ',';
  /// The headings of the columns around the moves.
  std::vector<std::string> before;
  std::vector<std::string> after;

  /// A row without the cells around its moves, which go to `take(heading, cell)`.
  template <class Take>
  std::string_view moves_in(std::string_view row, Take take) const {
    for (const std::string& heading : before) take(heading, trim(take_until(row, separator), "\""));
    for (auto heading = after.rbegin(); heading != after.rend() && contains(row, separator); ++heading) {
      take(*heading, trim(row.substr(row.rfind(separator) + 1), "\""));
      row = row.substr(0, row.rfind(separator));
    }
    return row;
  }
};

/// A header has a column for each move: 0, 1, 2… or m1, m2, m3….
std::optional<Layout> parse_header(std::string_view line) {
  constexpr int fewest_move_columns = 4;
  Layout layout{.header = std::string(line),
                .separator = contains(line, '\t')  ? '\t'
                             : contains(line, ';') ? ';'
                                                   : ','};
  int move_columns = 0;
  while (!line.empty()) {
    const std::string_view heading = trim(take_until(line, layout.separator), "\"");
    const std::string_view stem = heading.substr(0, heading.find_last_not_of("0123456789") + 1);
    const bool is_move = stem != heading && !starts_ignoring_case(stem, "player") && layout.after.empty();
    if (!is_move) (move_columns == 0 ? layout.before : layout.after).emplace_back(heading);
    move_columns += is_move ? 1 : 0;
  }
  return move_columns >= fewest_move_columns ? std::optional(layout) : std::nullopt;
}

bool counts_columns(std::string_view line) {
  std::string digits(line);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits.starts_with("0123") || digits.starts_with("1234");
}

std::string_view without_line_end(std::string_view line) { return line.substr(0, line.find_last_not_of("\r ") + 1); }

constexpr std::size_t longest_list = 1024;

/// Removes a line, and the next ones up to its closing bracket: NumPy prints a long list over several.
std::string_view take_list(std::string_view& text) {
  const std::string_view line = take_until(text, '\n');
  if (!contains(line, '[') || contains(line, ']')) return line;
  const std::size_t bracket = text.substr(0, longest_list - std::min(line.size(), longest_list)).find_first_of("[]");
  if (bracket == std::string_view::npos || text[bracket] == '[') return line;
  text.remove_prefix(bracket);
  return between(line.data(), end_of(take_until(text, '\n')));
}

/// A faulty game, and no title.
bool is_mostly_numbers(std::string_view line) {
  return std::ranges::count_if(line, is_digit) > 3 * std::ranges::count_if(line, is_letter);
}

std::optional<Layout> find_layout(std::string_view head) {
  // A title or a few faulty games may come first. Among more lines than this, one that opens legally is chance.
  constexpr int most_lines = 8;
  std::optional<Layout> table;
  std::optional<std::size_t> first_list;
  int lines = 0;
  for (std::string_view text = head; !text.empty() && lines < most_lines;) {
    const std::string_view line = without_line_end(take_until(text, '\n'));
    const auto offset = static_cast<std::size_t>(line.data() - head.data());
    if (trim(line, ",;").empty() || is_remark(line)) continue;
    ++lines;
    if (table && is_numbered_game(table->moves_in(line, [](auto&&...) {}))) return table;
    if (is_numbered_game(line)) return Layout{first_list.value_or(offset)};
    if (!first_list && is_mostly_numbers(line)) first_list = offset;
    if (const auto header = table ? std::nullopt : parse_header(line)) {
      // A row of numbers is a header only if it counts the columns.
      if (is_mostly_numbers(line) && !counts_columns(line)) continue;
      table = header;
      table->offset = offset;
    }
  }
  return std::nullopt;
}

class NumbersReader : public Reader {
 public:
  explicit NumbersReader(const ReadContext& context)
      : layout_(find_layout(context.head.bytes).value_or(Layout{})),
        numbering_(numbering_of_lists(context.head.bytes)) {}

  std::size_t whole_records(std::string_view bytes) const override {
    const std::string_view lines = whole_lines(bytes);
    const std::size_t last_list = lines.rfind('[');
    const bool is_open = last_list != std::string_view::npos && !contains(lines.substr(last_list), ']') &&
                         lines.size() - last_list < longest_list;
    return whole_lines(is_open ? lines.substr(0, last_list) : lines).size();
  }
  std::string_view header_line() const override { return layout_.header; }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    for (std::string_view text = block.bytes; !text.empty();) {
      const std::string_view line = without_line_end(take_list(text));
      const bool is_title = block.offset + static_cast<std::size_t>(line.data() - block.bytes.data()) < layout_.offset;
      if (is_title || trim(line, ",;").empty() || is_remark(line) || line == layout_.header) continue;
      ResultClaims claims;
      const auto read_cell = [&](std::string_view heading, std::string_view cell) {
        if (heading == "winner" || (heading == "result" && (cell == "1" || cell == "-1")))
          return claims.read_winner(cell);
        if (heading == "black_score" || heading == "white_score")
          return claims.read_count(heading[0] == 'b' ? Colour::black : Colour::white, cell, cell.data(), builder);
        // A data frame's index has no heading.
        if (!heading.empty() && !cell.empty()) columns.read(builder.keep(heading), cell, cell.data(), builder);
      };
      read_numbered_moves(layout_.moves_in(line, read_cell), numbering_, builder);
      claims.apply(builder);
      builder.finish(line);
    }
  }

 private:
  static constexpr Vocabulary columns{.fields = field_names, .exact_result = "result"};

  Layout layout_;
  std::optional<Numbering> numbering_;
};

std::size_t recognise(const Head& head) {
  const auto layout = find_layout(head.bytes);
  return layout ? layout->offset : std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::numbers_records

constinit const flipbook::Format flipbook::numbers_format{
    .name = "numbers",
    .description = "moves as numbers, a game on each line: 37 43 18...",
    .holds = {{}, {Aspect::moves}},
    .recognise = numbers_records::recognise,
    .open = open_reader<numbers_records::NumbersReader>,
};
