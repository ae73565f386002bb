// Portable Game Notation, as Othello programs borrow it from chess. pgn_writer.cpp writes it.

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/pgn/pgn_syntax.h"
#include "formats/records/syntax/bye.h"
#include "formats/records/syntax/foreign_records.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/stray_text.h"
#include "formats/system/byte_vector.h"

namespace flipbook::pgn_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t longest_tag = 4 * limits::name_bytes;

constexpr auto is_tag_name_part = [] {
  std::array<bool, 256> table{};
  for (char c = ' '; c <= 'z'; ++c) table.at(static_cast<std::size_t>(c)) = is_alphanumeric(c) || c == '_' || c == '-';
  return table;
}();
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
}

/// If the text starts with a tag, removes all before its value, and returns its name; else it is empty.
[[gnu::always_inline]] inline std::string_view take_tag_name(std::string_view& text) {
  if (!text.starts_with('[')) return {};
  std::string_view rest = text.substr(1);
  skip_blanks(rest);
  const std::string_view name =
      take_while(rest, [](char c) { return is_tag_name_part[static_cast<unsigned char>(c)]; });
  skip_blanks(rest);
  const std::size_t quote = rest.starts_with('"') ? 1 : rest.starts_with("“") ? std::string_view("“").size() : 0;
  if (name.empty() || quote == 0) return {};
  text = rest.substr(quote);
  return name;
}

bool starts_with_tag(std::string_view text) { return !take_tag_name(text).empty(); }

struct TagValue {
  std::string_view text;
  bool has_escapes = false;
};

/// Removes a tag's value and its closing bracket, which must be on this line.
[[gnu::always_inline]] inline std::optional<TagValue> take_tag_value(std::string_view& text) {
  std::string_view line = text.substr(0, longest_tag);
  std::size_t end = 0;
  bool has_escapes = false;
  while (end < line.size() && (end += length_before<'"', '\\', '\n'>(line.substr(end))) < line.size() &&
         line[end] != '\n') {
    const bool is_escape = line[end] == '\\';
    std::string_view after = line.substr(end + 1);
    if (!is_escape && (skip_blanks(after), after.starts_with(']'))) {
      text = between(after.data() + 1, end_of(text));
      return TagValue{line.substr(0, end), has_escapes};
    }
    has_escapes |= is_escape;
    end += is_escape && !after.starts_with('\n') ? 2 : 1;
  }
  // Some writers escape neither quotes nor backslashes.
  line = line.substr(0, end);
  end = std::min(line.rfind("\"]"), line.find("”]"));
  if (end == npos) return std::nullopt;
  text.remove_prefix(line.find(']', end) + 1);
  return TagValue{line.substr(0, end), has_escapes};
}

bool looks_like_chess(std::string_view word) {
  const bool is_piece_move = word.size() >= 3 && contains("NBRQK", word[0]) && word[1] >= 'a' && word[1] <= 'x';
  return is_piece_move || word.starts_with("O-O") ||
         (word.size() >= 4 && word[1] == 'x' && parse_square(word.substr(2, 2)));
}

class GameParser {
 public:
  explicit GameParser(RecordBuilder& builder) : builder_(builder) {}

  /// Reads the game at the start of `text`, and removes it. Text that is no game is removed too.
  void read(std::string_view& text) {
    const char* start = text.data();
    text_ = text;
    const bool has_tags = read_tags();
    const std::string_view rest = text_;
    if (next_tags_ == nullptr || next_tags_ <= rest.data()) next_tags_ = end_of(rest.substr(0, find_tag_line(rest, 1)));
    text_ = between(rest.data(), next_tags_);
    if (!has_tags && starts_foreign_record(text_)) {
      builder_.fail(Fault::syntax, start, foreign_games_message);
      builder_.finish(trim(text_));
      text = between(next_tags_, end_of(rest));
      return;
    }
    const bool is_title =
        !has_tags && !find_moves(text_.substr(0, 64)).is_game && !contains(text_, '[') && !holds_games(text_);
    if (is_title) text_.remove_prefix(text_.size());
    if (!is_title) read_moves_and_result();
    text = between(text_.data(), end_of(rest));
    if (!is_title) settle_bye(builder_.finish(trim(between(start, text.data()))));
  }

 private:
  bool read_tags() {
    bool has_tags = false;
    bool has_result = false;
    bool has_event = false;
    // The tags of a game without moves run into those of the next.
    const auto starts_again = [&](std::string_view name) {
      return (name == "Result" && std::exchange(has_result, true)) ||
             (name == "Event" && std::exchange(has_event, true));
    };
    for (;; has_tags = true, read_remarks()) {
      std::string_view rest = text_ = trim_front(text_);
      const std::string_view name = take_tag_name(rest);
      if (name.empty() || starts_again(name)) break;
      if (const std::optional<TagValue> value = take_tag_value(rest)) {
        read_tag(name, value->has_escapes ? unescaped(value->text) : value->text, text_.data());
        text_ = rest;
        continue;
      }
      const bool is_long = take_until(rest, '\n').size() > limits::name_bytes;
      builder_.fail(is_long ? Fault::too_large : Fault::syntax, text_.data(),
                    "the tag " + quoted_briefly(name) + (is_long ? " is too long" : " has no closing \"]"));
      text_ = rest;
    }
    return has_tags;
  }

  /// Comments among the tags.
  void read_remarks() {
    while (!(text_ = trim_front(text_)).empty()) {
      const bool is_short_comment = text_[0] == '{' && text_.substr(0, text_.find_first_of("}\n") + 1).ends_with('}');
      if (text_[0] != ';' && text_[0] != '%' && (!is_short_comment || starts_foreign_record(text_))) return;
      read_annotation();
    }
  }

  std::string_view unescaped(std::string_view value) {
    std::string text;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i] == '\\' && i + 1 < value.size() && (value[i + 1] == '"' || value[i + 1] == '\\')) ++i;
      text += value[i];
    }
    return builder_.keep(text);
  }

  void read_tag(std::string_view name, std::string_view value, const char* place) {
    if (name == "Result") return read_result(value, place, builder_);
    if (name == "ExactDate") return builder_.set(Field::date, value);
    if (name == "SetUp") return;
    if (name == "FEN") {
      if (const auto board = parse_fen(value)) return builder_.set_start(*board);
      if (contains(value, 'k') && contains(value, '/')) return refuse_other_game("chess", place, builder_);
      return read_start(value, place, builder_);
    }
    if (name == "TimeControl") {
      builder_.set(Field::black_clock, value);
      return builder_.set(Field::white_clock, value);
    }
    if (const auto ending = name == "Termination" ? parse_ending(value) : std::nullopt;
        ending && *ending != Ending::played_out) {
      builder_.result().ending = *ending;
      return;
    }
    // Edax writes an impossible hour for an unknown time.
    if (name == "Time" && value.starts_with("255.")) return;
    vocabulary.read(name, value, place, builder_);
  }

  void read_moves_and_result() {
    // Cassio fills a short game up to 30 pairs with the same dashes that others use for a pass.
    std::size_t fillers = 0;
    std::size_t bare_numbers = 0;
    const char* const start = text_.data();
    while (!text_.empty()) {
      if (read_plain_pairs()) fillers = 0;
      const char c = text_[0];
      if (is_space(c) || c == '.' || c == ',') {
        text_.remove_prefix(1);
      } else if (is_letter(c) && text_.size() > 2 && is_digit(text_[1]) && is_space(text_[2])) {
        // A bare square. Through `read_word`, Edax's files take a third more instructions.
        builder_.add_move(Square::at(to_lower(c) - 'a', text_[1] - '1'), text_.data());
        text_.remove_prefix(3);
        fillers = 0;
      } else if (is_digit(c) && take_move_number()) {
        bare_numbers += text_.starts_with('.') ? 0 : 1;
      } else if (c == '[' ? starts_with_tag(text_) : (c == '{' || c == '(') && starts_foreign_record(text_)) {
        break;
      } else if (read_annotation()) {
        fillers = 0;
      } else {
        const std::string_view word = text_.substr(0, std::max<std::size_t>(1, text_.find_first_of(" \t\n{(;$[")));
        text_.remove_prefix(word.size());
        if (read_termination(word)) break;
        fillers = word == "--" ? fillers + 1 : 0;
        read_word(word);
      }
    }
    for (; fillers > 0 && builder_.move_count() > 0; --fillers) builder_.drop_last_move();
    if (builder_.move_count() == 0 && bare_numbers > 1)
      builder_.fail(Fault::syntax, start, "the game has numbers, but no moves such as f5");
  }

  /// Takes pairs such as "12. f5 d6 " for as long as they come, and never all of the text. This halves the instructions
  /// that the federation's files take.
  bool read_plain_pairs() {
    if (!is_digit(text_[0]) || builder_.batch().move_places != nullptr) return false;
    std::array<Square, 64> squares;
    std::size_t count = 0;
    const char* at = text_.data();
    for (; count < squares.size() && end_of(text_) - at > 10 && is_digit(at[0]); count += 2) {
      const char* dot = at + (is_digit(at[1]) ? 2 : 1);
      // Less the same text with a1 for both moves, only the columns and the rows are left.
      constexpr std::uint64_t figures = word_of("\0\0\7\7\0\7\7\xff");
      const std::uint64_t word = (load8(dot) | word_of("\0\0 \0\0 \0\0")) - word_of(". a1 a1\0");
      if ((word & ~figures) != 0 || !is_space(dot[7])) break;
      squares[count] = Square(static_cast<int>(word >> 16 & 7), static_cast<int>(word >> 24 & 7));
      squares[count + 1] = Square(static_cast<int>(word >> 40 & 7), static_cast<int>(word >> 48 & 7));
      at = dot + 8;
    }
    builder_.add_squares(std::span(squares).first(count));
    text_ = between(at, end_of(text_));
    return count > 0;
  }

  bool take_move_number() {
    std::string_view rest = text_;
    take_while(rest, is_digit);
    if (!rest.empty() && rest[0] != '.' && !is_space(rest[0])) return false;
    text_ = rest;
    return true;
  }

  void read_word(std::string_view word) {
    if (looks_like_chess(word)) return refuse_other_game("chess", word.data(), builder_);
    const std::string_view move = word.substr(0, word.find_last_not_of("!?") + 1);
    if (move.empty() && contains(word, '!')) return add_markup(word);
    read_move_field(move.empty() ? word : move, builder_);
    if (!move.empty()) add_markup(word.substr(move.size()));
  }

  bool read_termination(std::string_view word) {
    const auto result = is_digit(word[0]) || word[0] == '*' || word == "½-½" ? parse_result(word) : std::nullopt;
    if (!result) return false;
    Result& tagged = builder_.result();
    const auto winner = [](const Result& of) {
      return of.form == Result::Form::score ? winner_by(of.score().margin()) : of.winner;
    };
    const bool says_more =
        !tagged.is_known() || (tagged.form == Result::Form::winner && result->form == Result::Form::score &&
                               tagged.winner == winner(*result));
    if (says_more) {
      const Ending ending = tagged.ending;
      tagged = *result;
      tagged.ending = ending;
    } else if (result->is_known() && tagged.form != Result::Form::margin && tagged.ending != Ending::tie_break &&
               (tagged.form == result->form ? to_string(tagged) != to_string(*result)
                                            : winner(tagged) != winner(*result))) {
      builder_.warn(Fault::ignored_text, word.data(),
                    "the Result tag says " + to_string(tagged) + ", but the moves end with " + std::string(word));
    }
    while ((text_ = trim_front(text_)).starts_with('{') && !starts_foreign_record(text_)) read_annotation();
    return true;
  }

  /// Reads a comment, a variation or a `$3`, if one comes next.
  bool read_annotation() {
    const char c = text_[0];
    if (c == ';' || c == '%') {
      builder_.add_comment(take_until(text_, '\n').substr(1));
    } else if (c == '$') {
      const char* start = text_.data();
      text_.remove_prefix(1);
      take_while(text_, is_digit);
      add_markup(between(start, text_.data()));
    } else if (c == '{' || c == '(') {
      const std::size_t length = c == '(' ? variation_length(text_) : contains(text_, '}') ? text_.find('}') + 1 : npos;
      if (length == 0)
        builder_.fail(Fault::too_large, text_.data(),
                      "variations are nested more than " + std::to_string(limits::nesting) + " deep");
      if (length == npos) builder_.fail(Fault::truncated, text_.data(), fmt::format("this '{}' is never closed", c));
      const std::string_view whole = text_.substr(0, length == 0 ? npos : length);
      text_.remove_prefix(whole.size());
      if (builder_.failed()) return true;
      c == '{' ? read_comment(whole.substr(1, whole.size() - 2)) : add_variation(whole);
    } else {
      return false;
    }
    return true;
  }

  void read_comment(std::string_view comment) {
    while (builder_.move_count() > 0) {
      comment = trim_front(comment);
      const bool is_evaluation = comment.starts_with(evaluation_command);
      if ((!is_evaluation && !comment.starts_with(seconds_command)) || !contains(comment, ']')) break;
      comment.remove_prefix((is_evaluation ? evaluation_command : seconds_command).size());
      (is_evaluation ? builder_.last_note().evaluation : builder_.last_note().seconds) = take_until(comment, ']');
    }
    builder_.add_comment(comment);
  }

  void add_variation(std::string_view variation) { add_to_note(&Note::variations, variation); }
  void add_markup(std::string_view markup) { add_to_note(&Note::markup, markup); }

  void add_to_note(std::string_view Note::*part, std::string_view text) {
    if (text.empty()) return;
    if (builder_.move_count() == 0) return builder_.add_comment(text);
    builder_.set_notation(Notation::pgn);
    builder_.last_note().*part = builder_.joined(builder_.last_note().*part, " ", text);
  }

  RecordBuilder& builder_;
  std::string_view text_;
  /// Where the next line that starts with a tag is; many games may come before it.
  const char* next_tags_ = nullptr;
};

/// Whether a game's tags may go on after this line.
bool is_of_header(std::string_view line) {
  if (const std::size_t last_tag = line.rfind("\"]"); line.starts_with('['))
    line = last_tag == npos ? "" : trim(line.substr(last_tag + 2));
  return line.empty() || line[0] == ';' || line[0] == '%' || (line[0] == '{' && line.ends_with('}'));
}

class PgnReader : public Reader {
 public:
  /// Up to the last tag that follows something other than a tag.
  std::size_t whole_records(std::string_view bytes) const override {
    std::size_t first_tag = npos;
    for (std::string_view rest = bytes; !rest.empty();) {
      const std::size_t start = rest.substr(0, rest.size() - 1).rfind('\n') + 1;
      const std::string_view line = trim(rest.substr(start));
      if (first_tag != npos && !is_of_header(line)) return first_tag;
      if (starts_with_tag(line)) first_tag = start;
      rest = rest.substr(0, start);
    }
    return 0;
  }

  std::size_t next_record(std::string_view bytes) const override {
    return std::min(bytes.find("\n[Event "), bytes.find("\n\n["));
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    GameParser parser(builder);
    for (std::string_view text = block.bytes; !(text = trim_front(text)).empty();) parser.read(text);
  }
};

}  // namespace

std::size_t find_tag_line(std::string_view text, std::size_t from) {
  for (; (from = text.find('[', from)) != npos; ++from) {
    std::size_t start = from;
    while (start > 0 && is_blank(text[start - 1])) --start;
    if ((start == 0 || text[start - 1] == '\n') && starts_with_tag(text.substr(from))) return start;
  }
  return npos;
}

std::size_t variation_length(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{' || text[i] == ';') i = text.find(text[i] == '{' ? '}' : '\n', i);
    if (i == npos) break;
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth == 0) return i + 1;
    if (depth > limits::nesting) return 0;
  }
  return npos;
}

std::optional<Board> parse_fen(std::string_view text) {
  std::string_view rows = take_until(text, ' ');
  Board board = Board::empty({});
  for (int row = 7; row >= 0; --row) {
    int column = 0;
    for (const char c : take_until(rows, '/')) {
      if (column >= 8 || (!is_digit(c) && to_lower(c) != 'p')) return std::nullopt;
      if (!is_digit(c)) board.set({column, row}, c == 'p' ? Cell::black : Cell::white);
      column += is_digit(c) ? c - '0' : 1;
    }
    if (column != 8) return std::nullopt;
  }
  board.set_to_move(text.starts_with('w') ? Colour::white : Colour::black);
  return rows.empty() ? std::optional(board) : std::nullopt;
}

}  // namespace flipbook::pgn_records

constinit const flipbook::Format flipbook::pgn_format{
    .name = "pgn",
    .description = "Portable Game Notation",
    .extensions = "pgn",
    .holds = Aspects::all(),
    .recognise = [](const Head& head) { return pgn_records::find_tag_line(head.bytes); },
    .open = open_reader<pgn_records::PgnReader>,
    .refuses = needs_colours,
    .write = pgn_records::write,
    .keeps_all_it_reads = true,
};
