// Boards as programs print them: GGS's [8 … *], Zebra's squares above "Black to move", a diagram, or the squares and a
// value.

#include <functional>

#include "formats/records/captions/caption_reader.h"
#include "formats/records/format.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/stray_text.h"
#include "formats/system/byte_vector.h"

namespace flipbook::board_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// For each byte, X, O or - if it is such a square, a space if it may stand between two, and otherwise 0.
constexpr auto square_letters = [] {
  std::array<char, 256> letters{};
  const auto give = [&](std::string_view characters, char letter) {
    for (const char c : characters) letters.at(static_cast<unsigned char>(c)) = letter;
  };
  give("XxBb*0", 'X');
  give("OoWw1", 'O');
  give("-._", '-');
  give(" \t\n\v\f\r|", ' ');
  return letters;
}();

/// Removes `count` squares, at most 64, with any spaces and bars between them, and returns them with Black to move.
std::optional<Position> take_squares(std::string_view& line, std::size_t count) {
  Position squares{0, 0};
  std::string_view rest = line;
  std::size_t taken = 0;
  // Most programs print X, O and - without gaps.
  for (; taken + sizeof(Bytes16) <= std::min(count, line.size()); taken += sizeof(Bytes16)) {
    const Bytes16 bytes = load16(line.data() + taken);
    if (any_set(Bytes16((bytes != 'X') & (bytes != 'O') & (bytes != '-')))) break;
    squares.mover |= Bitboard{top_bits(Bytes16(bytes == 'X'))} << taken;
    squares.other |= Bitboard{top_bits(Bytes16(bytes == 'O'))} << taken;
  }
  for (rest.remove_prefix(taken); taken < count; rest.remove_prefix(1)) {
    if (rest.empty()) return std::nullopt;
    char letter = square_letters[static_cast<unsigned char>(rest[0])];
    if (letter == 0) {
      if (!rest.starts_with("●") && !rest.starts_with("○")) return std::nullopt;
      letter = rest.starts_with("●") ? 'X' : 'O';
      rest.remove_prefix(std::string_view("●").size() - 1);
    }
    squares.mover |= Bitboard{letter == 'X'} << taken;
    squares.other |= Bitboard{letter == 'O'} << taken;
    taken += letter == ' ' ? 0 : 1;
  }
  line = rest;
  return squares;
}

/// "Black to move", "O's turn", "To move: white".
std::optional<Colour> side_named_in(std::string_view text) {
  const auto side_of = [](std::string_view word) -> std::optional<Colour> {
    if (is_one_of(word, {"black", "x", "*", "b", "●"})) return Colour::black;
    return is_one_of(word, {"white", "o", "w", "○"}) ? std::optional(Colour::white) : std::nullopt;
  };
  static constexpr auto gaps = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\n\v\f\r:'.,()|")) table.at(static_cast<unsigned char>(c)) = true;
    return table;
  }();
  std::array<std::string_view, 3> words;
  const auto is_gap = [](char c) { return gaps[static_cast<unsigned char>(c)]; };
  while (take_while(text, is_gap), !text.empty()) {
    words = {words[1], words[2], take_while(text, std::not_fn(is_gap))};
    const bool says_before = is_one_of(words[1], {"to", "s"}) && is_one_of(words[2], {"move", "play", "turn"});
    const bool says_after =
        is_one_of(words[1], {"turn", "next"}) || (is_one_of(words[0], {"to"}) && is_one_of(words[1], {"move", "play"}));
    if (const auto side = says_before ? side_of(words[0]) : says_after ? side_of(words[2]) : std::nullopt) return side;
  }
  return std::nullopt;
}

/// Column labels and rules.
bool is_frame(std::string_view line) {
  char next_label = 'a';
  for (const char c : line.substr(0, 80)) {
    if (is_space(c) || c == '|') continue;
    if (to_lower(c) != next_label) break;
    if (next_label++ == 'h') return true;
  }
  return contains(line, '+') && trim(line, "+-=").empty();
}

struct Printed {
  /// Its lines.
  std::string_view text;
  /// With Black to move, unless `has_side`.
  std::optional<Board> board;
  bool has_side = false;
  std::string_view value;
};

std::optional<Board> board_of(Position squares) {
  // Nobody prints a position with an empty centre, and a ruled line is not one.
  constexpr Bitboard centre = Position::start().mover | Position::start().other;
  if (((squares.mover | squares.other) & centre) != centre) return std::nullopt;
  return Board(squares, Colour::black);
}

std::optional<Printed> parse_line(std::string_view line) {
  constexpr std::size_t smallest_board = 16;
  if (line.size() < smallest_board) return std::nullopt;
  if (std::string_view ggs = trim(line.substr(line.starts_with("BO[") ? 2 : 0), "[]");
      !take_while(ggs, is_digit).empty()) {
    if (const auto board = ggs.starts_with(' ') ? Board::parse(ggs) : std::nullopt) return Printed{line, board, true};
  }
  std::string_view rest = line;
  const auto squares = take_squares(rest, 64);
  Printed printed{line, squares ? board_of(*squares) : std::nullopt};
  if (!printed.board) return std::nullopt;
  rest = trim(rest, ",;|");
  // In a board of digits, a digit is the side.
  const bool is_value = parse_margin(rest) && (rest.size() > 1 || line.find_first_of("01") >= 64);
  if (is_value) return Printed{line, printed.board, true, rest};
  auto side = side_named_in(rest);
  if (!side && !rest.empty()) {
    // The side is a letter or a word, and any more columns follow it.
    std::string_view more = rest;
    const std::string_view word = take_while(more, [](char c) { return !is_space(c) && !contains(",;|", c); });
    side = side_named_in(std::string(word == "0" ? "x" : word == "1" ? "o" : word) + " to move");
    printed.value = trim(more, ",;|");
  }
  if (!rest.empty() && (!side || find_moves(rest).is_game)) return std::nullopt;
  printed.board->set_to_move(side.value_or(Colour::black));
  printed.has_side = side.has_value();
  return printed;
}

/// The squares of a diagram's row, which may have its number before it and words after it.
std::optional<Position> parse_row(std::string_view line, int row) {
  const auto squares_in = [](std::string_view text) {
    const char* start = text.data();
    const auto squares = take_squares(text, 8);
    // In a diagram, a digit is a move of a score sheet.
    if (squares && std::ranges::any_of(between(start, text.data()), is_digit)) return std::optional<Position>();
    std::string_view more = text;
    const bool goes_on = !text.empty() && !is_space(text[0]) && text[0] != '|' && !is_digit(text[0]);
    return goes_on || take_squares(more, 4) ? std::nullopt : squares;
  };
  const std::string_view labelled = trim(line, "|");
  const auto squares =
      labelled.starts_with(static_cast<char>('1' + row)) ? squares_in(labelled.substr(1)) : std::nullopt;
  return squares ? squares : squares_in(line);
}

/// The board that starts at the first line of `text`. One with too few rows has no `board`.
std::optional<Printed> parse_board(std::string_view text) {
  const char* start = text.data();
  std::string_view line = trim(take_until(text, '\n'));
  if (const auto printed = parse_line(line)) return printed;
  Position squares{0, 0};
  int rows = 0;
  const char* end = start;
  // Eight rows, with rules and labels.
  constexpr int most_lines = 20;
  for (int lines = 0; rows < 8 && lines < most_lines; line = trim(take_until(text, '\n')), ++lines) {
    if (is_frame(line)) continue;
    const auto cells = parse_row(line, rows);
    if (!cells) break;
    squares.mover |= cells->mover << 8 * rows;
    squares.other |= cells->other << 8 * rows++;
    end = end_of(line);
  }
  // Fewer rows than this may be ruled lines.
  constexpr int fewest_rows = 3;
  if (rows < fewest_rows || (squares.mover | squares.other) == 0) return std::nullopt;
  return Printed{between(start, end), rows == 8 ? board_of(squares) : std::nullopt};
}

std::optional<Printed> find_board(std::string_view text) {
  for (; !text.empty(); take_until(text, '\n')) {
    if (const auto printed = parse_board(text)) return printed;
  }
  return std::nullopt;
}

/// A line of nothing but moves.
bool is_move_line(std::string_view line) {
  const MoveRun run = find_moves(line);
  return run.is_game && is_one_of(trim(run.before, ":"), {"", "moves"}) && trim(run.after).empty();
}

class BoardReader : public Reader {
 public:
  explicit BoardReader(const ReadContext& context) {
    const std::string_view head = context.head.bytes;
    const auto first = find_board(head);
    std::string_view above = first ? between(head.data(), first->text.data()) : "";
    are_words_above_ = side_named_in(above).has_value();
    while (!above.empty())
      are_words_above_ |= typed::parse_caption(NarrowText(take_until(above, '\n')).text()).has_names();
  }

  std::size_t whole_records(std::string_view bytes) const override {
    std::string_view rest = whole_lines(bytes);
    std::size_t whole = 0;
    for (auto next = find_board(rest); const auto entry = take_entry(rest, next);) {
      if (next) whole = static_cast<std::size_t>(end_of(entry->text) - bytes.data());
    }
    return whole;
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    std::string_view rest = block.bytes;
    for (auto next = find_board(rest); const auto entry = take_entry(rest, next);) read_entry(*entry, builder);
    if (trim(rest).empty()) return;
    builder.fail(Fault::syntax, nullptr, "this is no board");
    builder.finish(trim(rest));
  }

 private:
  /// A board with the lines that belong to it.
  struct Entry {
    std::string_view text;
    Printed printed;
  };

  /// `next` is the first board of `text`, before and after, so that each is parsed once.
  std::optional<Entry> take_entry(std::string_view& text, std::optional<Printed>& next) const {
    const std::optional<Printed> printed = next;
    if (!printed) return std::nullopt;
    std::string_view after = between(end_of(printed->text), end_of(text));
    take_until(after, '\n');
    next = find_board(after);
    const char* end = next ? next->text.data() : end_of(text);
    if (next && are_words_above_) {
      while (is_move_line(after.substr(0, after.find('\n')))) take_until(after, '\n');
      end = std::min(end, after.data());
    }
    const Entry entry{between(text.data(), end), *printed};
    text = between(end, end_of(text));
    return entry;
  }

  static void read_entry(const Entry& entry, RecordBuilder& builder) {
    const Printed& printed = entry.printed;
    if (printed.board) {
      builder.set_start(printed.has_side ? *printed.board : with_side(*printed.board, entry.text, builder));
    } else {
      builder.fail(Fault::syntax, printed.text.data(), "this is not a board of eight rows with discs in its centre");
    }
    if (!printed.value.empty()) builder.add_tag("value", printed.value);
    std::vector<std::string_view> words;
    read_lines(between(entry.text.data(), printed.text.data()), builder, words);
    read_lines(between(end_of(printed.text), end_of(entry.text)), builder, words);
    // Beside a bare position, figures are a program's own. Beside a game, they may be its result.
    typed::CaptionReader captions(builder);
    for (const std::string_view line : words)
      builder.move_count() > 0 ? captions.read(line) : builder.add_game_comment(line);
    captions.finish();
    builder.finish(trim(entry.text));
  }

  static Board with_side(Board board, std::string_view words, RecordBuilder& builder) {
    const Score discs = board.discs();
    const auto named = side_named_in(words);
    board.set_to_move(named.value_or((discs.black + discs.white) % 2 == 0 ? Colour::black : Colour::white));
    if (!named) {
      builder.warn(Fault::bad_value, nullptr,
                   "the board does not say who is to move; by the number of discs it is " +
                       std::string(title(board.to_move())) + ", unless someone passed");
    }
    return board;
  }

  static void read_lines(std::string_view text, RecordBuilder& builder, std::vector<std::string_view>& words) {
    // A line that starts with so many squares was meant as a board.
    constexpr std::size_t most_of_a_board = 40;
    while (!text.empty()) {
      const std::string_view line = trim(take_until(text, '\n'));
      std::string_view rest = trim(line, "[8");
      if (line.empty() || is_frame(line) || is_remark(line) || trim(line, "-=").empty()) continue;
      if (take_squares(rest, most_of_a_board)) {
        builder.fail(Fault::syntax, line.data(),
                     "this line is not a board of 64 squares, with a side to move or a value");
      } else if (is_move_line(line)) {
        read_move_field(find_moves(line).moves, builder);
      } else if (holds_games(line)) {
        builder.fail(Fault::syntax, line.data(), foreign_games_message);
      } else if (!side_named_in(line)) {
        words.push_back(line);
      }
    }
  }

  /// The players, or the side to move, are named above each board, and not below it.
  bool are_words_above_ = false;
};

/// A game's transcript may have a diagram too, and a program's log has many. Neither is a file of boards.
std::size_t recognise(const Head& head) {
  constexpr int most_other_lines = 6;
  std::size_t first = npos;
  std::optional<Board> board;
  int other_lines = 0;
  // More moves than that below a board are several games.
  constexpr int most_extra_moves = 8;
  int room = 0;
  // A diagram of the start is also a score sheet without moves, but no sheet says who is to move.
  bool may_be_blank_sheets = true;
  for (std::string_view text = head.bytes; !text.empty();) {
    if (const auto printed = parse_board(text); printed && printed->board) {
      may_be_blank_sheets &= !printed->has_side && printed->board == Board() && contains(printed->text, '\n');
      first = std::min(first, static_cast<std::size_t>(text.data() - head.bytes.data()));
      board = printed->board;
      // With a `;` it is how a move list writes a game without moves.
      const bool is_whole_game = board == Board() && trim(text.substr(0, text.find('\n'))).ends_with(';');
      room =
          is_whole_game ? 0 : board->shape().squares() - board->discs().black - board->discs().white + most_extra_moves;
      other_lines = 0;
      text = between(end_of(printed->text), end_of(text));
      continue;
    }
    const std::string_view line = trim(take_until(text, '\n'));
    if (line.empty() || is_frame(line) || is_remark(line)) continue;
    may_be_blank_sheets = may_be_blank_sheets && !side_named_in(line);
    const MoveRun run = find_moves(line);
    if (run.is_game) {
      const std::vector<Square> squares = squares_in(run.moves);
      if (!board || !is_move_line(line) || squares.empty() || board->at(squares[0]) != Cell::empty) return npos;
      if ((room -= run.squares) < 0) return npos;
    } else if (++other_lines > most_other_lines) {
      return npos;
    }
  }
  return may_be_blank_sheets ? npos : first;
}

}  // namespace
}  // namespace flipbook::board_records

constinit const flipbook::Format flipbook::board_format{
    .name = "board",
    .description = "boards as programs print them",
    .holds = {{Field::comment}, {Aspect::moves, Aspect::tags}},
    .recognise = board_records::recognise,
    .open = open_reader<board_records::BoardReader>,
};
