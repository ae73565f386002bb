// Move lists: a game on each line, or games that run over several.

#include <functional>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/records/captions/caption_writer.h"
#include "formats/records/captions/captioned_reader.h"
#include "formats/records/captions/move_line.h"
#include "formats/records/format.h"
#include "formats/records/syntax/regular_list.h"
#include "formats/records/text/wrapping.h"
#include "formats/system/failure.h"

namespace flipbook::text_records {
namespace {

using namespace typed;

/// The parts of a game's lines in the order of their numbers, if those run down several columns, as in
/// "1. f5  31. e8"; otherwise none.
std::vector<std::string_view> in_order_of_numbers(std::string_view body) {
  std::vector<std::pair<int, std::string_view>> parts;
  while (!body.empty()) {
    const std::size_t earlier = parts.size();
    for (std::string_view line = take_until(body, '\n');
         take_while(line, std::not_fn(is_alphanumeric)), !line.empty();) {
      const std::string_view word = take_while(line, is_alphanumeric);
      if (const auto number = parse_integer(word)) parts.emplace_back(*number, word);
      if (parts.size() == earlier) return {};
      parts.back().second = between(parts.back().second.data(), end_of(word));
    }
  }
  const auto number = &std::pair<int, std::string_view>::first;
  if (std::ranges::is_sorted(parts, {}, number)) return {};
  std::ranges::sort(parts, {}, number);
  std::vector<std::string_view> ordered;
  for (const auto& [place, part] : parts) {
    if (place != std::ssize(ordered) + 1) return {};
    ordered.push_back(part);
  }
  return ordered;
}

/// An app's mail has the game, and a link that repeats it.
bool repeats_game(const MoveLine& first, const MoveLine& second) {
  return first.is_link != second.is_link && squares_in(first.run.moves) == squares_in(second.run.moves);
}

/// As in "initial board: ---XO…", whose game would be replayed from the wrong start.
bool has_labelled_start(std::string_view head) {
  while (!head.empty()) {
    std::string_view line = take_until(head, '\n');
    if (is_remark(line)) continue;
    take_until(line, ':');
    if (const auto start = Board::parse(trim(line)); start && start->shape() == Shape{} && *start != Board())
      return true;
  }
  return false;
}

class TextReader : public CaptionedReader {
 public:
  explicit TextReader(const ReadContext& context)
      : wrapping_(context.head.bytes), has_links_(contains(context.head.bytes, "://")) {
    if (has_labelled_start(context.head.bytes))
      throw Failure("this gives a start position after a label; put it before the moves, on their line");
    study_captions(context.head);
    is_line_by_line_ = !wrapping_.is_wrapped() && !has_links_ && !has_captions_below();
    if (is_line_by_line_) forbid_captions_below();
  }

  std::size_t whole_records(std::string_view bytes) const override {
    if (!is_line_by_line_) return CaptionedReader::whole_records(bytes);
    // Captions stay with the game that follows them.
    std::string_view lines = whole_lines(bytes);
    while (!lines.empty()) {
      const std::string_view earlier = whole_lines(lines.substr(0, lines.size() - 1));
      if (is_game_line(between(end_of(earlier), end_of(lines) - 1))) break;
      lines = earlier;
    }
    return lines.size();
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    read_tab_name(block, builder);
    Cursor cursor{block.bytes};
    do {
      if (is_line_by_line_) read_bare_lines(cursor.text, batch);
    } while (read_game(cursor, builder));
    read_leftovers(cursor.text, builder);
  }

 private:
  /// Takes lines that have nothing but a regular list, for as long as they come.
  void read_bare_lines(std::string_view& text, Batch& batch) const {
    for (std::size_t length = 0; !text.empty();) {
      // Most lines are as long as the last, and a line end within these bytes would end the list anyway.
      RegularList list(text.substr(0, length));
      if (length >= text.size() || text[length] != '\n' || list.bytes() != length) {
        length = std::min(text.find('\n'), text.size());
        list = RegularList(text.substr(0, length));
        if (list.bytes() != length) return;
      }
      if (list.empty() || list.size() > limits::plies) return;
      Square* moves = batch.arena.allocate<Square>(list.size());
      list.copy_to(moves);
      Record& record = batch.records.emplace_back(blank_record_);
      record.text = text.substr(0, length);
      record.moves = {moves, list.size()};
      text.remove_prefix(std::min(length + 1, text.size()));
      if (batch.move_places == nullptr) continue;
      batch.move_places->resize(batch.move_places->size() + list.size());
      list.copy_places(std::span(*batch.move_places).last(list.size()).data());
    }
  }

  bool starts_afresh(std::string_view lines) const override {
    if (has_links_) return false;
    return wrapping_.is_wrapped() ? wrapping_.ends_any_game(lines.substr(0, lines.find('\n'))) : is_letter(lines[0]);
  }

  std::string_view next_body(std::string_view text) const override {
    const std::string_view body = next_moves(text);
    if (!has_links_ || body.empty()) return body;
    const std::string_view next = next_moves(between(end_of(body), end_of(text)));
    return !next.empty() && repeats_game(MoveLine(body), MoveLine(next)) ? between(body.data(), end_of(next)) : body;
  }

  std::string_view next_moves(std::string_view text) const {
    if (wrapping_.is_wrapped()) return wrapping_.next_game(text);
    while (!text.empty()) {
      const std::string_view line = take_typed_line(text);
      if (is_game_line(line)) return between(line.data(), text.data());
    }
    return {};
  }

  /// Most lines have no square, or show at one end that they are a game, and are spared a second parse.
  static bool is_game_line(std::string_view line) {
    // More than any caption may have.
    constexpr std::size_t sure_squares = 10;
    if (RegularList(line.substr(0, 4 * sure_squares)).size() >= sure_squares) return true;
    if (!may_be_game(line)) return false;
    const auto ends_with_list = [&](std::size_t step) {
      const std::size_t length = (sure_squares - 1) * step + 2;
      return line.size() > length && RegularList(line.substr(line.size() - length)).size() == sure_squares;
    };
    const auto starts_with_numbered_list = [&] {
      std::string_view start = line.substr(line.starts_with("1. ") ? 3 : 0, 8 * sure_squares);
      std::size_t squares = 0;
      take_inner_squares(start, [&](const char*) { ++squares; });
      return squares >= sure_squares;
    };
    const bool is_sure = ends_with_list(2) || ends_with_list(3) || starts_with_numbered_list();
    return (is_sure && is_alphanumeric(line[0]) && !contains(line, "://")) || MoveLine(line).is_game();
  }

  void read_body(std::string_view body, RecordBuilder& builder, CaptionReader& captions) const override {
    if (const auto parts = wrapping_.is_wrapped() ? in_order_of_numbers(body) : std::vector<std::string_view>{};
        !parts.empty()) {
      for (const std::string_view part : parts) read_move_field(part, builder);
      return;
    }
    for (bool follows_link = false; !body.empty();) {
      const std::string_view text = take_typed_line(body);
      const MoveLine line(text);
      if (!line.is_game() && !line.has_only_marks()) {
        if (!line.may_be_pass() || !is_pass_due(builder)) captions.read(text);
      } else if (builder.move_count() == 0 || !(line.is_link || follows_link)) {
        line.read(builder, captions);
      }
      follows_link |= line.is_link;
    }
  }

  /// Copying it is quicker than clearing a record.
  Record blank_record_;
  Wrapping wrapping_;
  bool has_links_;
  bool is_line_by_line_ = false;
};

std::size_t recognise(const Head& head) {
  // The reader of score sheets takes move lists among them too.
  if (grid_format.recognise(head) != std::string_view::npos) return std::string_view::npos;
  // A program's log names a square here and there, and never lists a game.
  constexpr int fewest_squares_of_a_list = 8;
  constexpr int most_other_lines_for_each = 2;
  constexpr int most_faulty_games = 5;
  constexpr int most_digits_in_a_caption = 12;
  std::size_t first = std::string_view::npos;
  int games = 0;
  int others = 0;
  for (std::string_view text = head.bytes; !text.empty();) {
    const std::string_view line = take_typed_line(text);
    const MoveLine moves(line);
    if (moves.is_game()) first = std::min(first, static_cast<std::size_t>(line.data() - head.bytes.data()));
    const bool is_among_figures =
        std::ranges::count_if(moves.run.before, is_digit) + std::ranges::count_if(moves.run.after, is_digit) >
            most_digits_in_a_caption &&
        !parse_caption(moves.run.before).has_names();
    const std::vector<Square> squares = squares_in(moves.run.moves);
    const bool could_be_game =
        moves.is_game() && !is_among_figures &&
        (moves.start || !moves.has_words_before() || (!squares.empty() && is_opening_move(squares[0])));
    if (could_be_game && moves.run.squares >= fewest_squares_of_a_list) return first;
    games += could_be_game ? 1 : 0;
    others += moves.is_game() && !could_be_game ? 1 : 0;
  }
  if (others > most_faulty_games && others > most_other_lines_for_each * games) return std::string_view::npos;
  return first == std::string_view::npos && head.is_whole && has_unplayed_game(head.bytes) ? head.bytes.size() - 1
                                                                                           : first;
}

Aspects write(const Game& game, Buffer& out) {
  if (!game.record.is_played()) {
    const Aspects lost = write_pairing(game, out);
    out << '\n';
    return lost;
  }
  if (!game.record.is_standard() || game.verdict.moves == 0) out << game.record.start().text() << "; ";
  write_moves(game, out);
  out << '\n';
  return {};
}

Aspects write_with_captions(const Game& game, Buffer& out) {
  const Aspects lost = write_captions(game, out);
  if (game.record.is_played()) write(game, out);
  out << '\n';
  return lost;
}

}  // namespace
}  // namespace flipbook::text_records

constinit const flipbook::Format flipbook::text_format{
    .name = "text",
    .description = "move lists: f5d6c3...",
    .extensions = "txt gam",
    .holds = {{}, {Aspect::moves}},
    .recognise = text_records::recognise,
    .open = open_reader<text_records::TextReader>,
    .refuses = typed::refusal_of_text,
    .write = text_records::write,
};

constinit const flipbook::Format flipbook::captioned_text_format{
    .name = "text",
    .extensions = "txt",
    .holds = typed::captioned_aspects,
    .refuses = typed::refusal_of_text,
    .write = text_records::write_with_captions,
};
