#include "formats/records/captions/move_line.h"

#include <functional>

#include "core/base/text.h"
#include "formats/records/captions/headings.h"
#include "formats/records/captions/lexicon.h"

namespace flipbook::typed {

std::string_view take_typed_line(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  while (break_within_move(line, text) > 0) line = between(line.data(), end_of(take_until(text, '\n')));
  return line;
}

MoveLine::MoveLine(std::string_view original) : narrow(original) {
  if (is_remark(trim(narrow.text()))) return;
  take_colours();
  std::string_view text = trim(narrow.text());
  take_start(text);
  if (contains(text, "://") && find_link(text)) return;
  run = find_moves(text);
  // "Event: the c4 d3 e6 theme" is a caption, and "Black: Ash f5d6…" a game.
  constexpr int most_squares_in_a_caption = 8;
  const std::size_t colon = text.find(':');
  if (colon < run.before.size() && run.squares <= most_squares_in_a_caption) {
    const ColumnHeading label = read_heading(text.substr(0, colon));
    if (label.field() || label.sorts.has(Sort::other)) run = {text};
  }
}

/// "1. Black F5  2. White D6": notes each colour, and leaves the bare moves.
void MoveLine::take_colours() {
  const auto is_gap = [](char c) { return is_space(c) || c == ':' || c == ',' || c == '.'; };
  std::vector<std::pair<std::size_t, std::size_t>> words;
  std::string_view previous;
  for (std::string_view rest = narrow.text(); take_while(rest, is_gap), !rest.empty();) {
    const std::string_view word = take_while(rest, std::not_fn(is_gap));
    const bool is_move = (word.size() == 2 && parse_square(word)) || is_one_of(word, {"pass", "passes"});
    const Sorts sorts =
        is_move && !previous.empty() && !is_digit(previous.back()) ? meaning_of(phrase_key(previous)).sorts : Sorts{};
    if (sorts.meets({Sort::black, Sort::white, Sort::circle})) {
      colours_.push_back(sorts.has(Sort::black) ? Colour::black : Colour::white);
      words.emplace_back(previous.data() - narrow.text().data(), previous.size());
      if (word.size() > 4) words.emplace_back(end_of(word) - 2 - narrow.text().data(), 2);
    }
    previous = word;
  }
  for (const auto& [offset, size] : words) narrow.blank(narrow.text().substr(offset, size));
}

/// The squares and the side to move, with or without a `;` after them.
void MoveLine::take_start(std::string_view& text) {
  constexpr std::size_t smallest_board = 16;
  if (const std::size_t end = text.find(';'); end != std::string_view::npos && end > smallest_board) {
    start = Board::parse(text.substr(0, end));
    if (start) return text.remove_prefix(end + 1);
  }
  std::string_view rest = text;
  std::string_view board = take_while(rest, [](char c) { return contains("XxBb*0OoWw1-. \t", c); });
  // The b of a first move such as b7, and the 1 of "1.", are no squares.
  if (board.ends_with("1. ") && contains(board, ' ')) board.remove_suffix(3);
  if (const std::size_t gap = board.find_last_of(" \t"); board.size() > gap + 1 && contains("bB1", board[gap + 1]) &&
                                                         !rest.empty() && board.size() - gap <= 4 &&
                                                         gap != std::string_view::npos) {
    board = board.substr(0, gap);
  }
  std::string squares;
  for (const char c : board) {
    if (!is_space(c)) squares += contains("XxBb*0", c) ? 'X' : contains("OoWw1", c) ? 'O' : '-';
  }
  constexpr std::size_t nearly_a_board = 48;
  if (squares.size() < nearly_a_board || !contains(squares, 'X') || !contains(squares, 'O')) return;
  const std::string_view moves = text.substr(board.size());
  if (!find_moves(moves).is_game) return;
  start = Board::parse(squares);
  if (!start) bad_start_ = board;
  text = moves;
}

/// The moves are a link's bare query, or the value of one of its parameters.
bool MoveLine::find_link(std::string_view text) {
  constexpr int fewest_squares = 4;
  std::string_view after = text.substr(text.find("://"));
  std::string_view link = take_while(after, std::not_fn(is_space));
  const std::string_view before = text.substr(0, text.find_last_of(" \t", text.find("://")) + 1);
  if (find_moves(before).is_game || find_moves(after).is_game) return false;
  const auto is_sign = [](char c) { return contains("/?&=#)>", c); };
  while (take_while(link, is_sign), !link.empty()) {
    const std::string_view value = take_while(link, std::not_fn(is_sign));
    const std::vector<Square> squares = squares_in(value);
    if (std::ssize(squares) < fewest_squares || !is_opening_move(squares[0]) || !parse_square(value.substr(0, 2)))
      continue;
    run = {before, value, after, static_cast<int>(squares.size()), true};
    return is_link = true;
  }
  run = {text};
  return true;
}

int MoveLine::first_number() const {
  std::string_view text = trim(narrow.text(), ">");
  const auto number = parse_integer(take_while(text, is_digit));
  return number && !text.empty() && contains(".) \t,;:", text[0]) ? *number : 0;
}

void MoveLine::read(RecordBuilder& builder, CaptionReader& captions) const {
  if (start) builder.set_start(*start);
  if (!bad_start_.empty())
    builder.fail(Fault::syntax, narrow.place(bad_start_.data()),
                 "the start position is not a board's squares and the side to move");
  std::string_view before = trim(run.before);
  // The number of the first move.
  if (before == "1." || before == "1" || before.ends_with(" 1."))
    before.remove_suffix(std::min<std::size_t>(before.size(), 2));
  if (builder.move_count() == 0) captions.read(narrow.original(before));
  read_moves(run.moves, narrow, builder, colours_);
  captions.read(narrow.original(run.after));
}

}  // namespace flipbook::typed
