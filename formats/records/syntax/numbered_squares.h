#pragma once

// Moves as numbers, as machine learning has them.

#include <optional>
#include <span>
#include <string_view>

#include "core/record/batch.h"
#include "core/replay/game.h"

namespace flipbook {

enum class Numbering : std::uint8_t {
  /// 8 × row + column: a1 is 0 and f5 is 37. A pass is 64.
  squares,
  /// OthelloGPT's: 1 to 60 for the squares in order without the centre. 0 is padding.
  tokens,
};

/// The numbering in which a standard game can open with this number, if there is one.
std::optional<Numbering> numbering_of(int first_move);

/// Finds the one numbering of a file's games, from their first moves.
class NumberingVote {
 public:
  void add(int first_move);
  /// The first game's if neither has more; none without a game.
  std::optional<Numbering> result() const;

 private:
  int lead_of_squares_ = 0;
  std::optional<Numbering> first_;
};

/// The numbering of most of the lists in a text that open legally.
std::optional<Numbering> numbering_of_lists(std::string_view text);

/// For a square of the 8×8 board; a centre square has no token.
constexpr int number_of(Square square, Numbering numbering) {
  const int index = square.index();
  return numbering == Numbering::squares ? index : index + 1 - (index > 36 ? 4 : index > 28 ? 2 : 0);
}

/// Why a game cannot be written as numbers; empty if it can.
inline std::string_view needs_standard_game(const Game& game) {
  if (!game.record.is_standard()) return "moves as numbers are for 8x8 games from the usual start";
  return game.verdict.is_sound() ? "" : "moves as numbers are for legal games";
}

/// "37", "-1", "37.0" or "3.7e+01"; none for a fraction or any other text.
std::optional<int> parse_whole_number(std::string_view text);

/// How many numbers the text lists, between spaces, commas or semicolons and perhaps in brackets; 0 if it has anything
/// else.
std::size_t count_numbers(std::string_view text);

/// Whether the text is such a list, and opens with so many legal moves that it is no other series of numbers.
bool is_numbered_game(std::string_view text);

/// Adds the moves, without the padding around them. Without the file's `numbering`, the first move tells it. A record
/// with a start of its own must have that set already. `places` is empty, or says where each number stands.
void read_numbered_moves(std::span<const int> numbers, std::optional<Numbering> numbering, RecordBuilder& builder,
                         std::span<const char* const> places = {});
/// The same for a list as text. Anything else in it is a syntax error.
void read_numbered_moves(std::string_view text, std::optional<Numbering> numbering, RecordBuilder& builder);

}  // namespace flipbook
