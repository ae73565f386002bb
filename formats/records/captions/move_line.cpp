#include "formats/records/captions/move_line.h"

#include <functional>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/records/captions/headings.h"
#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/syntax/regular_list.h"
#include "formats/records/syntax/result_claims.h"
#include "formats/system/byte_vector.h"

namespace flipbook::typed {
namespace {

constexpr bool is_gap(char c) { return is_space(c) || contains(":,.()", c); }

std::optional<Colour> colour_of(std::string_view word) {
  if (is_one_of(word, {"b", "w"})) return to_lower(word[0]) == 'b' ? Colour::black : Colour::white;
  const Sorts sorts = look_up(word).meaning.sorts;
  if (!sorts.meets({Sort::black, Sort::white, Sort::circle})) return std::nullopt;
  return sorts.has(Sort::black) ? Colour::black : Colour::white;
}

/// A mark that is not ASCII may touch its move, as in "黒f5白d6" and "●パス".
std::string_view take_mark_or_move(std::string_view& text) {
  const auto ends_at = [&](std::size_t at) {
    if (is_gap(text[at])) return true;
    if (is_ascii(text[at - 1])) return is_digit(text[at - 1]) && !is_ascii(text[at]);
    return is_letter(text[at]) && parse_square(text.substr(at, 2));
  };
  const RegularList list(text);
  std::size_t length = list.empty() || is_gap(list.follower()) || is_gap(list.place_of(1)[-1]) ? 1 : list.bytes();
  if (is_ascii(text[0])) {
    while (length < text.size() && is_alphanumeric(text[length])) ++length;
  }
  while (length < text.size() && !ends_at(length)) ++length;
  if (!is_ascii(text[0])) {
    const std::string_view first = text.substr(0, std::max<std::size_t>(character_length(text), 1));
    if (colour_of(first) && !colour_of(text.substr(0, length))) length = first.size();
  }
  return std::exchange(text, text.substr(length)).substr(0, length);
}

/// One sign that is no letter of any script, such as • or ・.
bool is_bullet(std::string_view text) {
  return !is_ascii(text[0]) && count_characters(text) == 1 && tokens_of(text).size() == 2;
}

}  // namespace

std::string_view take_typed_line(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  while (break_within_move(line, text) > 0) line = between(line.data(), end_of(take_until(text, '\n')));
  return line;
}

bool may_be_game(std::string_view line) { return may_have_squares(line) || has_any_of<';'>(line); }

MoveLine::MoveLine(std::string_view original) : narrow(original) {
  // Such a line has nothing to take off.
  if (const std::string_view all = trim(narrow.text()); !all.empty()) {
    if (const RegularList list(all); list.bytes() == all.size()) {
      run = {all.substr(0, 0), all, all.substr(all.size()), static_cast<int>(list.size()), true};
      return;
    }
    if (is_remark(all)) return;
  }
  take_colours();
  std::string_view text = trim(narrow.text());
  take_start(text);
  if (contains(text, "://") && find_link(text)) return;
  run = find_moves(text);
  // "Event: the c4 d3 e6 theme" is a caption, and "Black: Ash f5d6…" a game.
  constexpr int most_squares_in_a_caption = 8;
  const std::size_t colon = text.find(':');
  if (colon < run.before.size() && run.squares <= most_squares_in_a_caption) {
    using Topic = ColumnHeading::Topic;
    const Topic label = read_heading(text.substr(0, colon)).topic;
    const bool is_other = meaning_of(phrase_key(text.substr(0, colon))).sorts.has(Sort::other);
    if (label == Topic::field || label == Topic::player || is_other) run = {text};
  }
}

/// "1. Black F5  2. White D6", "●f5 ○d6" and "・f5": notes each colour, and leaves the bare moves.
void MoveLine::take_colours() {
  std::vector<std::string_view> blanks;
  std::string_view previous;
  // From the word before the first move.
  std::size_t first = length_without_moves(narrow.text());
  for (const bool over_gap : {false, true, false}) {
    while (first > 0 && is_gap(narrow.text()[first - 1]) == over_gap) --first;
  }
  for (std::string_view rest = narrow.text().substr(first); take_while(rest, is_gap), !rest.empty();) {
    // A square that follows a square has no colour.
    if (!previous.empty() && is_digit(previous.back())) {
      rest.remove_prefix(RegularList(rest).bytes_before_last());
      take_inner_squares(rest, [](const char*) {});
    }
    const std::string_view word = take_mark_or_move(rest);
    const std::string_view before = std::exchange(previous, word);
    if (before.empty() || is_digit(before.back()) || is_digit(word[0])) continue;
    const bool is_square = word.size() == 2 && parse_square(word);
    const bool is_pass =
        (to_lower(word[0]) == 'p' || !is_ascii(word[0])) && is_one_of(word, {"pass", "passes", "パス"});
    const std::optional<Colour> colour = is_square || is_pass || !colours_.empty() ? colour_of(before) : std::nullopt;
    if (colour && (is_square || is_pass)) {
      colours_.push_back(*colour);
      blanks.push_back(before);
      if (is_one_of(word, {"passes"})) blanks.push_back(word.substr(std::string_view("pass").size()));
    } else if (is_square && is_bullet(before)) {
      blanks.push_back(before);
    } else if (colour && meaning_of(phrase_key(word)).sorts.empty() && find_moves(rest).squares > 0) {
      // Between moves with colours, any other word after a colour is a pass, which the next move's colour implies.
      blanks.insert(blanks.end(), {before, word});
    }
  }
  // One colour before a list of moves is a name, or the winner.
  if (colours_.size() == 1 && find_moves(narrow.text()).squares > 2) return colours_.clear();
  const char* start = narrow.text().data();
  for (const std::string_view part : blanks)
    narrow.blank(narrow.text().substr(static_cast<std::size_t>(part.data() - start), part.size()));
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
  constexpr std::size_t nearly_a_board = 48;
  if (board.size() < nearly_a_board) return;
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

bool MoveLine::may_be_pass() const {
  const Tokens tokens = tokens_of(narrow.text());
  const auto words = std::ranges::count_if(tokens, [](const Token& token) { return token.sorts == Sorts{Sort::word}; });
  return !is_game() && words == 1 && std::ranges::all_of(tokens, [](const Token& token) {
    return token.sorts == Sorts{Sort::word} ||
           token.is_any({Sort::edge, Sort::count, Sort::dot, Sort::colon, Sort::open, Sort::close, Sort::black,
                         Sort::white, Sort::circle, Sort::initial});
  });
}

int MoveLine::first_number() const {
  std::string_view text = trim(narrow.text(), ">");
  const auto number = parse_integer(take_while(text, is_digit));
  return number && !text.empty() && contains(".) \t,;:", text[0]) ? *number : 0;
}

std::string_view MoveLine::words_before() const {
  const std::string_view before = trim(run.before);
  // The number of the first move.
  return before.ends_with(" 1.") ? before.substr(0, before.size() - 2) : before;
}

std::string_view MoveLine::first_cell() const { return trim(words_before(), ",;:.)|\""); }

std::string_view MoveLine::side_cell() const {
  const std::string_view cell = first_cell();
  return (cell == "B" || cell == "W") && cell != words_before() ? cell : "";
}

void MoveLine::read(RecordBuilder& builder, CaptionReader& captions) const {
  if (start) builder.set_start(*start);
  if (!bad_start_.empty())
    builder.fail(Fault::syntax, narrow.place(bad_start_.data()),
                 "the start position is not a board's squares and the side to move");
  // A table's first cell may be the winner, and a game or a move may have its number there.
  const std::string_view cell = first_cell();
  // The GGS server's dumps have a cell for each move. Elsewhere a W may be a win.
  const bool is_dump = run.moves.size() > 2 && run.moves[2] == ',';
  const bool is_winner = !side_cell().empty() && (cell == "B" || is_dump || captions.has_black_letter());
  const bool is_first_line = builder.move_count() == 0;
  if (is_first_line && !is_winner && !parse_integer<std::uint64_t>(cell.starts_with('+') ? "" : cell))
    captions.read(narrow.original(words_before()));
  read_moves(run.moves, narrow, builder, colours_);
  ResultClaims claims;
  if (is_first_line && is_winner) claims.read_winner(cell);
  // Programs that play themselves write 1, 0 or -1 for Black's win, draw or loss.
  if (const std::string_view last_cell = trim(run.after, ",;|"); is_one_of(last_cell, {"1", "0", "-1"})) {
    claims.read_winner(last_cell);
  } else {
    captions.read(narrow.original(run.after));
  }
  claims.apply(builder);
}

}  // namespace flipbook::typed
