// Move lists: a game on each line, or games that run over several.

#include <bitset>
#include <functional>

#include "core/base/text.h"
#include "formats/records/captions/caption_writer.h"
#include "formats/records/captions/captioned_reader.h"
#include "formats/records/captions/move_line.h"
#include "formats/records/format.h"

namespace flipbook::text_records {
namespace {

using namespace typed;

/// The lines of one game so far. Another line goes on from them only if its squares are new: two games always share
/// squares near the centre, whatever typing errors they have.
class Chain {
 public:
  bool can_take(const MoveLine& line) const {
    if (lines_ == 0 || line.has_words_before()) return false;
    const std::vector<Square> squares = squares_in(line.run.moves);
    if (bare_start_ && !could_follow(*bare_start_, squares)) return false;
    const auto repeated =
        static_cast<std::size_t>(std::ranges::count_if(squares, [&](Square square) { return played_[square.code()]; }));
    const bool opens = !squares.empty() && is_opening_move(squares[0]);
    if (line.first_number() == 1 && (opens || number_ > 0)) return false;
    if (!line.is_game()) return line.has_only_marks();
    if (squares.size() > 2) {
      const std::size_t shorter = std::min(squares.size(), played_.count());
      const bool overfills = !has_own_start_ && moves_ + line.run.squares > (repeated == 0 ? 60 : 62);
      return !(opens && played_[squares[0].code()]) && !overfills && repeated <= std::min(shorter / 4, 1 + shorter / 8);
    }
    if (number_ > 0 && line.first_number() > number_) return true;
    // So short a line shows a new game only by opening again, or by coming when the board is full.
    return repeated == 0 ? !(opens && moves_ >= 60) : moves_ < 58 && !(opens && played_[squares[0].code()]);
  }

  void take(const MoveLine& line) {
    for (const Square square : squares_in(line.run.moves)) played_[square.code()] = true;
    moves_ += line.run.squares;
    has_own_start_ |= line.start.has_value();
    bare_start_ = moves_ == 0 ? line.start : std::nullopt;
    number_ = line.first_number();
    ++lines_;
  }

  /// Too much to be a few short games with no square in common.
  bool is_convincing() const {
    const std::size_t squares = played_.count();
    const bool is_in_pairs =
        squares > lines_ && squares <= 2 * lines_ && (number_ > 1 || (lines_ >= 3 && squares + 1 >= 2 * lines_));
    const bool is_in_singles = squares == lines_ && (number_ > 1 || lines_ > 4);
    return lines_ >= 2 && (squares >= 20 || is_in_pairs || is_in_singles || (lines_ >= 3 && squares > 2 * lines_));
  }

 private:
  /// A game without moves is written as its start alone, and the next line is then another game.
  static bool could_follow(const Board& start, const std::vector<Square>& squares) {
    const auto taken = std::ranges::count_if(squares, [&](Square square) { return start.at(square) != Cell::empty; });
    return start != Board() && taken <= std::ssize(squares) / 16;
  }

  std::optional<Board> bare_start_;
  std::bitset<256> played_;
  std::size_t lines_ = 0;
  int moves_ = 0;
  bool has_own_start_ = false;
  int number_ = 0;
};

/// The first game in `text` as a chain of lines, which blank lines may interrupt only if `across_blanks`.
std::string_view next_chain(std::string_view text, Chain& chain, bool across_blanks) {
  const char* begin = nullptr;
  const char* end = nullptr;
  while (!text.empty()) {
    const std::string_view original = take_typed_line(text);
    if (across_blanks && trim(original).empty()) continue;
    const MoveLine line(original);
    if (begin == nullptr ? !line.is_game() && !(line.first_number() == 1 && line.has_only_marks())
                         : !chain.can_take(line)) {
      if (begin != nullptr) break;
      continue;
    }
    chain.take(line);
    if (begin == nullptr) begin = original.data();
    end = text.data();
  }
  return begin == nullptr ? std::string_view{} : between(begin, end);
}

/// The number of games in the head that plainly run over several lines, and of all its games.
std::pair<int, int> count_chains(std::string_view head, bool across_blanks) {
  constexpr int games_to_study = 24;
  std::pair counts{0, 0};
  for (; counts.second < games_to_study; ++counts.second) {
    Chain chain;
    const std::string_view body = next_chain(head, chain, across_blanks);
    if (body.empty()) break;
    counts.first += chain.is_convincing() ? 1 : 0;
    head = between(end_of(body), end_of(head));
  }
  return counts;
}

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

class TextReader : public CaptionedReader {
 public:
  explicit TextReader(const ReadContext& context) {
    const Head& head = context.head;
    const int chains = count_chains(head.bytes, false).first;
    is_wrapped_ = chains > 0;
    has_links_ = contains(head.bytes, "://");
    if (contains(head.bytes, "\n\n")) {
      // Text that was pasted from mail or a web page has a blank line after every line.
      const auto [spaced_chains, spaced_games] = count_chains(head.bytes, true);
      is_double_spaced_ = chains == 0 && 2 * spaced_chains > spaced_games;
      is_wrapped_ |= is_double_spaced_;
    }
    study_captions(head);
    is_line_by_line_ = !is_wrapped_ && !has_links_ && !has_captions_below();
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
    std::string_view text = block.bytes;
    const bool can_hurry = is_line_by_line_ && batch.move_places == nullptr;
    do {
      if (can_hurry) read_compact_lines(text, batch);
    } while (read_game(text, builder));
    read_leftovers(text, builder);
  }

 private:
  /// Takes lines such as f5d6c3… for as long as they come.
  void read_compact_lines(std::string_view& text, Batch& batch) const {
    constexpr std::size_t full_game = 120;
    Square* moves = batch.arena.allocate<Square>(64);
    while (!text.empty()) {
      // Most games fill the board, and a line end within these bytes would fail the reading anyway.
      std::string_view line = text.substr(0, full_game);
      if (text.size() <= full_game || text[full_game] != '\n' || !read_compact_moves(line, moves)) {
        line = text.substr(0, text.find('\n'));
        if (!read_compact_moves(line, moves)) return;
      }
      Record& record = batch.records.emplace_back(blank_record_);
      record.text = line;
      record.moves = {moves, line.size() / 2};
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      moves = batch.arena.allocate<Square>(64);
    }
  }

  std::string_view next_body(std::string_view text) const override {
    const std::string_view body = next_moves(text);
    if (!has_links_ || body.empty()) return body;
    const std::string_view next = next_moves(between(end_of(body), end_of(text)));
    return !next.empty() && repeats_game(MoveLine(body), MoveLine(next)) ? between(body.data(), end_of(next)) : body;
  }

  std::string_view next_moves(std::string_view text) const {
    if (Chain chain; is_wrapped_) return next_chain(text, chain, is_double_spaced_);
    while (!text.empty()) {
      const std::string_view line = take_typed_line(text);
      if (is_game_line(line)) return between(line.data(), text.data());
    }
    return {};
  }

  /// Most lines are blank or start with a plain list, and are spared a second parse.
  static bool is_game_line(std::string_view line) {
    std::array<Square, 8> moves;
    return !trim(line).empty() && (read_compact_moves(line.substr(0, 16), moves.data()) || MoveLine(line).is_game());
  }

  void read_body(std::string_view body, RecordBuilder& builder, CaptionReader& captions) const override {
    if (const auto parts = is_wrapped_ ? in_order_of_numbers(body) : std::vector<std::string_view>{}; !parts.empty()) {
      for (const std::string_view part : parts) read_move_field(part, builder);
      return;
    }
    for (bool follows_link = false; !body.empty();) {
      const std::string_view text = take_typed_line(body);
      const MoveLine line(text);
      if (!line.is_game() && !line.has_only_marks()) {
        captions.read(text);
      } else if (builder.move_count() == 0 || !(line.is_link || follows_link)) {
        line.read(builder, captions);
      }
      follows_link |= line.is_link;
    }
  }

  /// Copying it is quicker than clearing a record.
  Record blank_record_;
  bool is_wrapped_ = false;
  bool has_links_ = false;
  bool is_double_spaced_ = false;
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
