#include "core/base/text.h"
#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "formats/records/pgn/pgn_syntax.h"
#include "formats/records/syntax/foreign_records.h"

namespace flipbook::pgn_records {
namespace {

void write_tag(std::string_view name, std::string_view value, Buffer& out, Aspects& lost) {
  char* at = out.room(name.size() + 2 * value.size() + 6);
  at = Buffer::put(Buffer::put(Buffer::put(at, "["), name), " \"");
  for (const char c : value) {
    if (c == '"' || c == '\\') *at++ = '\\';
    *at++ = c == '\n' ? ' ' : c;
    lost.add(Aspect::spelling, c == '\n');
  }
  out.advance_to(Buffer::put(at, "\"]\n"));
}

std::string fen_of(const Board& board) {
  std::string fen;
  for (int row = 7; row >= 0; --row) {
    for (int column = 0; column < 8; ++column) {
      const Cell cell = board.at({column, row});
      if (cell == Cell::empty && column > 0 && is_digit(fen.back())) {
        ++fen.back();
      } else {
        fen += "1pP"[static_cast<int>(cell)];
      }
    }
    fen += row > 0 ? '/' : ' ';
  }
  return fen + (board.to_move() == Colour::black ? "b - - 0 1" : "w - - 0 1");
}

std::string result_word(const Result& result) {
  if (result.form == Result::Form::score) return to_string(result);
  if (!result.is_known()) return "*";
  return result.winner == Winner::draw ? "1/2-1/2" : result.winner == Winner::black ? "1-0" : "0-1";
}

void write_tags(const Game& game, const Result& result, Buffer& out, Aspects& lost) {
  const Record& record = game.record;
  const auto tag = [&](std::string_view name, std::string_view value) {
    write_tag(name, value.empty() ? "?" : value, out, lost);
  };
  const Date date = parse_date(record[Field::date]);
  std::string day = to_string(date);
  std::replace(day.begin(), day.end(), '-', '.');
  day += std::string_view("????.??.??").substr(day.size());

  // The seven that every PGN game has.
  tag("Event", record[Field::event]);
  tag("Site", record[Field::site]);
  tag("Date", day);
  tag("Round", record[Field::round]);
  tag("Black", record[Field::black]);
  tag("White", record[Field::white]);
  tag("Result", result_word(result));

  if (date.says_more) tag("ExactDate", record[Field::date]);
  if (result.ending != Ending::played_out)
    tag("Termination", result.ending == Ending::forfeited ? "abandoned" : to_string(result.ending));
  if (!states_result(game, result)) tag(vocabulary.exact_result, result_text(record.result));
  const bool has_one_clock = record[Field::black_clock] == record[Field::white_clock];
  if (has_one_clock && !record[Field::black_clock].empty()) tag("TimeControl", record[Field::black_clock]);
  vocabulary.for_each_value(record, [&](std::string_view name, std::string_view value) {
    if (const int rest = record.shape().squares() - record.theoretical.score;
        name == vocabulary.theoretical && rest >= 0)
      return tag(name, to_string(Score{record.theoretical.score, rest}));
    const auto field = find_field(name, vocabulary.fields);
    if (!field || (*field > Field::site && !(has_one_clock && name.ends_with("TimeControl")))) tag(name, value);
  });
  if (!record.is_standard()) tag("FEN", record.shape() == Shape{} ? fen_of(record.start()) : record.start().text());
  for (const auto& [name, value] : record.details->tags) {
    const bool is_name =
        !name.empty() && std::all_of(name.begin(), name.end(), [](char c) { return is_alphanumeric(c) || c == '_'; });
    const bool would_end_game =
        name == "Termination" && parse_ending(value).value_or(Ending::played_out) != Ending::played_out;
    const bool fits = is_name && !vocabulary.knows(name) && !would_end_game && name.size() + 2 * value.size() < 4000;
    if (fits) write_tag(name, value, out, lost);
    lost.add(Aspect::tags, !fits);
  }
}

/// PGN has no way to escape a closing brace, a line of a comment that looks like a tag, or a start that looks like a
/// command or like JSON.
void write_comment(std::string_view comment, Buffer& out, Aspects& lost) {
  const bool hides_tag = find_tag_line(comment, 1) != std::string_view::npos;
  const bool hides_command = trim_front(comment).starts_with(evaluation_command) ||
                             trim_front(comment).starts_with(seconds_command) ||
                             (contains(comment, '"') && starts_foreign_record('{' + std::string(comment)));
  lost.add(Aspect::spelling, hides_tag || hides_command || contains(comment, '}'));
  out << (hides_command ? "{_" : "{");
  for (const char c : comment) out << (c == '}' ? ')' : c == '\n' && hides_tag ? ' ' : c);
  out << '}';
}

// Variations and markup are written as they are, and may have come through a JSON or XML file. These two keep them
// from being anything more.

bool are_variations(std::string_view text) {
  if (find_tag_line(text) != std::string_view::npos) return false;
  while ((text = trim_front(text)).starts_with('(')) {
    const std::size_t length = variation_length(text);
    if (length == std::string_view::npos || length == 0 || starts_foreign_record(text)) return false;
    text.remove_prefix(length);
  }
  return text.empty();
}

bool are_glyphs(std::string_view text) {
  for (bool is_first = true; !text.empty(); is_first = false) {
    const std::string_view glyph = take_until(text, ' ');
    const bool is_marks = glyph.find_first_not_of("!?") == std::string_view::npos && (is_first || contains(glyph, '!'));
    if (!is_marks && !(glyph.starts_with('$') && std::all_of(glyph.begin() + 1, glyph.end(), is_digit))) return false;
  }
  return true;
}

/// Cassio skips a line that has a bracket, so all but the marks goes on a line without moves. Returns whether any did.
bool write_note(const Turn& turn, bool is_native, Buffer& out, Aspects& lost) {
  const Note& note = *turn.note;
  // Marks such as !? would run into the ?? of an unknown move.
  const bool has_glyphs = !note.markup.empty() && is_native && are_glyphs(note.markup) &&
                          (turn.move != Square::unknown() || note.markup[0] == '$');
  if (has_glyphs) out << (note.markup[0] == '$' ? " " : "") << note.markup;
  lost.add(Aspect::markup, !note.markup.empty() && !has_glyphs);

  char gap = '\n';
  std::string_view opening = "\n{";
  const auto command = [&](std::string_view name, std::string_view value, Aspect aspect) {
    const bool fits = value.find_first_of("]}\n") == std::string_view::npos;
    if (fits && !value.empty()) out << std::exchange(opening, " ") << name << value << ']';
    lost.add(aspect, !fits);
  };
  command(evaluation_command, note.evaluation, Aspect::evaluations);
  command(seconds_command, note.seconds, Aspect::times);
  if (opening == " ") {
    out << '}';
    gap = ' ';
  }
  if (!note.comment.empty()) write_comment(note.comment, out << std::exchange(gap, ' '), lost);

  const bool has_variations = !note.variations.empty() && is_native && are_variations(note.variations);
  if (has_variations) out << std::exchange(gap, ' ') << note.variations;
  lost.add(Aspect::variations, !note.variations.empty() && !has_variations);
  return gap == ' ';
}

constexpr std::size_t line_bytes = 68;

/// The usual game's quick way. False, with nothing written, for one with faults, notes or a start of its own.
bool write_usual_moves(const Game& game, Buffer& out) {
  const Record& record = game.record;
  if (!game.verdict.is_sound() || !record.is_standard() || !record.details->notes.empty() || record.has_passes)
    return false;
  char* at = out.room(16 * record.moves.size());
  const char* line_start = at;
  int plies = 0;
  const auto put_ply = [&](char first, char second) {
    if (plies++ % 2 == 0) {
      if (static_cast<std::size_t>(at - line_start) > line_bytes) {
        at[-1] = '\n';
        line_start = at;
      }
      const int number = plies / 2 + 1;
      if (number >= 10) *at++ = static_cast<char>('0' + number / 10);
      *at++ = static_cast<char>('0' + number % 10);
      at = Buffer::put(at, ". ");
    }
    *at++ = first;
    *at++ = second;
    *at++ = ' ';
  };
  std::size_t placed = 0;
  for (const Square move : record.moves) {
    if (game.verdict.passes_after[placed++]) [[unlikely]]
      put_ply('-', '-');
    put_ply(static_cast<char>('a' + move.column()), static_cast<char>('1' + move.row()));
  }
  out.advance_to(at);
  return true;
}

void write_any_moves(const Game& game, Buffer& out, Aspects& lost) {
  std::size_t line_start = out.size();
  int number = 0;
  // Cassio also skips a line without a move's number.
  bool starts_line = true;
  // Dashes at the end would be read as padding, and hide a needless pass.
  const std::string_view pass = game.verdict.is_sound() ? "--" : "pass";
  for_each_turn(game, [&](const Turn& turn) {
    char* at = out.room(24);
    if (turn.colour == Colour::black || starts_line) {
      if (out.size() - line_start > line_bytes) {
        at[-1] = '\n';
        line_start = out.size();
      }
      number += turn.colour == Colour::black || number == 0 ? 1 : 0;
      at = std::to_chars(at, at + 8, number).ptr;
      at = turn.colour == Colour::black ? Buffer::put(at, ". ") : Buffer::put(at, "... ");
    }
    out.advance_to(turn.move.is_pass() ? Buffer::put(at, pass) : Buffer::put(at, turn.move));
    starts_line = turn.note != nullptr && write_note(turn, game.record.details->notation == Notation::pgn, out, lost);
    out << (starts_line ? '\n' : ' ');
    if (starts_line) line_start = out.size();
  });
}

}  // namespace

Aspects write(const Game& game, Buffer& out) {
  Aspects lost;
  // A score cannot say who won at 32-32.
  const Result& recorded = game.record.result;
  const Result result =
      recorded.ending == Ending::tie_break && recorded.form == Result::Form::winner ? recorded : result_as_score(game);
  write_tags(game, result, out, lost);
  out << '\n';
  if (!game.record[Field::comment].empty()) {
    write_comment(game.record[Field::comment], out, lost);
    out << '\n';
  }
  if (!write_usual_moves(game, out)) write_any_moves(game, out, lost);
  out << result_word(result) << "\n\n";
  return lost;
}

}  // namespace flipbook::pgn_records
