#include "formats/records/text/wrapping.h"

#include <bitset>

#include "core/base/text.h"
#include "formats/records/captions/move_line.h"

namespace flipbook::text_records {
namespace {

using typed::MoveLine;

constexpr int moves_of_a_game = 60;
/// A typist may write a move or two twice.
constexpr int most_doubled_moves = 2;
/// A line with no more squares, as in "12. f5 d6", is too short to be told from a new game by its squares.
constexpr std::size_t squares_of_a_pair = 2;

/// Whether the line could be a game by itself: it has a start of its own, or opens legally from the usual one.
bool starts_game(const MoveLine& line) {
  constexpr std::size_t moves_to_try = 6;
  if (line.start) return true;
  std::vector<Square> squares = squares_in(line.run.moves);
  squares.resize(std::min(squares.size(), moves_to_try));
  Position position = Position::start();
  for (const Square square : squares) {
    if (!square.within(8) || (position.legal_moves() & bit(square)) == 0) return false;
    position = position.after(square);
  }
  return !squares.empty();
}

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
    const bool opens_again = opens && played_[squares[0].code()];
    if (line.first_number() == 1 && (opens || number_ > 0)) return false;
    if (!line.is_game()) return line.has_only_marks();
    if (squares.size() > squares_of_a_pair) {
      const int most_moves = moves_of_a_game + (repeated == 0 ? 0 : most_doubled_moves);
      const bool overfills = !has_own_start_ && moves_ + line.run.squares > most_moves;
      return !opens_again && !overfills && repeated <= most_typing_errors(std::min(squares.size(), played_.count()));
    }
    if (number_ > 0 && line.first_number() > number_) return true;
    // So short a line shows a new game only by opening again, or by coming when the board is full.
    if (repeated == 0) return !opens || moves_ < moves_of_a_game;
    return !opens_again && moves_ + static_cast<int>(squares_of_a_pair) < moves_of_a_game;
  }

  void take(const MoveLine& line) {
    for (const Square square : squares_in(line.run.moves)) played_[square.code()] = true;
    moves_ += line.run.squares;
    has_own_start_ |= line.start.has_value();
    bare_start_ = moves_ == 0 ? line.start : std::nullopt;
    number_ = line.first_number();
    ++lines_;
  }

  bool has_short_lines() const { return lines_ > 1 && played_.count() <= squares_of_a_pair * lines_; }

  /// Too much to be a few short games with no square in common.
  bool is_convincing() const {
    constexpr std::size_t more_than_an_opening = 20;
    constexpr std::size_t fewest_unnumbered_lines = 3;
    constexpr std::size_t fewest_single_moves = 5;
    const std::size_t squares = played_.count();
    const bool is_numbered = number_ > 1;
    if (lines_ < 2 || squares < lines_) return lines_ >= 2 && squares >= more_than_an_opening;
    if (squares == lines_) return is_numbered || lines_ >= fewest_single_moves;
    const bool fills_lines = lines_ >= fewest_unnumbered_lines && squares + 1 >= squares_of_a_pair * lines_;
    return squares >= more_than_an_opening || fills_lines || (is_numbered && squares <= squares_of_a_pair * lines_);
  }

 private:
  /// Among so many squares: none in three, and about one in eight after that.
  static std::size_t most_typing_errors(std::size_t squares) { return std::min(squares / 4, 1 + squares / 8); }

  /// A game without moves is written as its start alone, and the next line is then another game.
  static bool could_follow(const Board& start, const std::vector<Square>& squares) {
    constexpr int squares_for_each_error = 16;
    const auto taken = std::ranges::count_if(squares, [&](Square square) { return start.at(square) != Cell::empty; });
    return start != Board() && taken <= std::ssize(squares) / squares_for_each_error;
  }

  std::optional<Board> bare_start_;
  std::bitset<256> played_;
  std::size_t lines_ = 0;
  int moves_ = 0;
  bool has_own_start_ = false;
  /// Before the last line's first move; 0 if it had none.
  int number_ = 0;
};

std::string_view next_chain(std::string_view text, Chain& chain, Wrapping::Layout layout) {
  const char* begin = nullptr;
  const char* end = nullptr;
  while (!text.empty()) {
    const std::string_view original = typed::take_typed_line(text);
    if (layout.is_double_spaced && trim(original).empty()) continue;
    if (begin == nullptr && (original.empty() || is_letter(original[0])) && !typed::may_be_game(original)) continue;
    const MoveLine line(original);
    if (begin == nullptr) {
      if (!line.is_game() && !(line.first_number() == 1 && line.has_only_marks())) continue;
      begin = original.data();
    } else if (chain.has_short_lines() && end == original.data() && line.may_be_pass()) {
      // It is part of the game if the next line is.
      continue;
    } else if (!chain.can_take(line) || (layout.has_games_on_lines && starts_game(line))) {
      break;
    }
    chain.take(line);
    end = text.data();
  }
  return begin == nullptr ? std::string_view{} : between(begin, end);
}

struct ChainCount {
  int games = 0;
  /// Those that plainly run over several lines.
  int wrapped = 0;
};

ChainCount count_chains(std::string_view head, Wrapping::Layout layout) {
  constexpr int games_to_study = 24;
  ChainCount count;
  for (; count.games < games_to_study; ++count.games) {
    Chain chain;
    const std::string_view body = next_chain(head, chain, layout);
    if (body.empty()) break;
    count.wrapped += chain.is_convincing() ? 1 : 0;
    head = between(end_of(body), end_of(head));
  }
  return count;
}

/// Of a wrapped game's lines, at most half start as a game does, unless it has hardly begun.
bool has_games_on_lines(std::string_view head) {
  constexpr int lines_to_study = 32;
  int lines = 0;
  int games = 0;
  while (!head.empty() && lines < lines_to_study) {
    const MoveLine line(typed::take_typed_line(head));
    lines += line.is_game() ? 1 : 0;
    games += line.is_game() && starts_game(line) ? 1 : 0;
  }
  return 3 * games > 2 * lines;
}

}  // namespace

Wrapping::Wrapping(std::string_view head) : layout_{.has_games_on_lines = has_games_on_lines(head)} {
  is_wrapped_ = count_chains(head, layout_).wrapped > 0;
  if (is_wrapped_ || !contains(head, "\n\n")) return;
  const ChainCount spaced = count_chains(head, {true, layout_.has_games_on_lines});
  is_wrapped_ = layout_.is_double_spaced = 2 * spaced.wrapped > spaced.games;
}

bool Wrapping::ends_any_game(std::string_view line) const {
  if (line.empty()) return !layout_.is_double_spaced;
  const MoveLine moves(line);
  return is_letter(line[0]) && !moves.is_game() && moves.has_words_before() && !moves.may_be_pass();
}

std::string_view Wrapping::next_game(std::string_view text) const {
  Chain chain;
  return next_chain(text, chain, layout_);
}

}  // namespace flipbook::text_records
