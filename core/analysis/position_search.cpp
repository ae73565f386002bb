#include "core/analysis/position_search.h"

#include <algorithm>
#include <cstring>

#include "core/base/text.h"

namespace flipbook {

PositionSearch::PositionSearch(Pattern pattern, std::optional<Colour> to_move)
    : to_move_(to_move),
      fewest_discs_(std::popcount(pattern.black | pattern.white)),
      most_discs_(64 - std::popcount(pattern.empty)) {
  for (const Symmetry symmetry : all_symmetries) {
    const Pattern image{turned(pattern.black, symmetry), turned(pattern.white, symmetry),
                        turned(pattern.empty, symmetry)};
    if (std::find(images_.begin(), images_.end(), image) == images_.end()) images_.push_back(image);
  }
}

PositionSearch::PositionSearch(const Board& board)
    : PositionSearch(
          [position = board.to_move() == Colour::black ? board.position() : board.position().passed()] {
            return Pattern{position.mover, position.other, position.empty_squares()};
          }(),
          board.is_over() ? std::nullopt : std::optional(board.to_move())) {}

std::optional<PositionSearch> PositionSearch::parse(std::string_view text) {
  std::string symbols;
  for (const char c : text) {
    if (!is_space(c) && c != '/' && c != ';') symbols += c == '*' ? 'x' : c == '.' ? '-' : to_lower(c);
  }
  const bool has_side = symbols.size() == 65 && contains("xo", symbols[64]);
  if ((symbols.size() != 64 && !has_side) || symbols.find_first_not_of("xo-?") != std::string::npos)
    return std::nullopt;
  Pattern pattern;
  for (int index = 0; index < 64; ++index) {
    const char symbol = symbols[static_cast<std::size_t>(index)];
    if (symbol != '?')
      (symbol == 'x' ? pattern.black : symbol == 'o' ? pattern.white : pattern.empty) |= Bitboard{1} << index;
  }
  return PositionSearch(pattern,
                        has_side ? std::optional(symbols[64] == 'x' ? Colour::black : Colour::white) : std::nullopt);
}

std::optional<std::size_t> PositionSearch::last_fitting_ply(std::span<const Square> moves, Bitboard filled) const {
  std::optional<std::size_t> last;
  int discs = filled == ~Position::start().empty_squares() ? 4 : std::popcount(filled);
  for (std::size_t ply = 0; discs <= most_discs_; ++ply) {
    if (discs >= fewest_discs_) {
      bool fits = false;
      bool may_fit_later = false;
      for (const Pattern& image : images_) {
        fits |= image.fits(filled);
        may_fit_later |= (image.empty & filled) == 0;
      }
      if (fits) last = ply;
      if (!may_fit_later) break;
    }
    if (ply == moves.size()) break;
    if (moves[ply].is_pass()) continue;
    if (!moves[ply].within(8)) break;
    filled |= bit(moves[ply]);
    ++discs;
  }
  return last;
}

bool PositionSearch::matches(Position position, Colour mover) const {
  const Position for_black = mover == Colour::black ? position : position.passed();
  const auto is_shown = [&](const Pattern& image) {
    return ((image.black & ~for_black.mover) | (image.white & ~for_black.other) |
            (image.empty & ~position.empty_squares())) == 0;
  };
  if (std::none_of(images_.begin(), images_.end(), is_shown)) return false;
  return !to_move_ || position.is_over() || *to_move_ == (position.legal_moves() != 0 ? mover : opponent(mover));
}

bool PositionSearch::is_reached_by(const Record& record) const {
  if (record.shape() != Shape{}) return false;
  Position position = record.start_position();
  const auto last = last_fitting_ply(record.moves, ~position.empty_squares());
  if (!last) return false;
  Colour mover = record.first_to_move();
  const bool is_exact = fewest_discs_ == most_discs_;
  for (const Square move : record.moves.first(*last)) {
    if (move.is_pass()) continue;
    if (!is_exact && matches(position, mover)) return true;
    Bitboard flipped = position.flips(move);
    if (flipped == 0 && position.legal_moves() == 0) {
      position = position.passed();
      mover = opponent(mover);
      flipped = position.flips(move);
    }
    if (flipped == 0 || (position.empty_squares() & bit(move)) == 0) return false;
    position = position.after(move, flipped);
    mover = opponent(mover);
  }
  return matches(position, mover);
}

bool PositionSearch::is_reached_by(const Record& record, Memo& memo) const {
  const int moves = most_discs_ - 4;
  if (moves < 1 || moves > 8 || record.moves.size() < 8 || !record.is_standard()) return is_reached_by(record);
  std::uint64_t first_moves = 0;
  std::memcpy(&first_moves, record.moves.data(), sizeof first_moves);
  first_moves <<= 64 - 8 * moves;
  // Passes and squares off the board have these bits. Zero marks an empty place.
  if ((first_moves & 0x8888888888888888) != 0) return is_reached_by(record);
  const std::size_t place = (first_moves ^ first_moves >> 32) * 0x9e3779b97f4a7c15 >> 56;
  if (memo.moves[place] != first_moves || first_moves == 0) {
    memo.moves[place] = first_moves;
    memo.answers[place] = is_reached_by(record);
  }
  return memo.answers[place];
}

}  // namespace flipbook
