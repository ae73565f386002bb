#pragma once

// Move lists in every spelling: f5d6c3, "1. F5 D6 2. C3", +f5-d6, with passes, and among other words.

#include <string_view>

#include "core/record/batch.h"
#include "core/replay/game.h"
#include "formats/records/syntax/narrow_text.h"
#include "formats/system/buffer.h"

namespace flipbook {

/// False for most captions: the text has no letter before a digit, nor will it have once it is made narrow.
bool may_have_squares(std::string_view text);

/// No move, pass or `?` starts before this byte of a `NarrowText`'s line.
std::size_t length_without_moves(std::string_view line);

/// A line, cut into its moves and the words around them.
struct MoveRun {
  std::string_view before;
  std::string_view moves;
  std::string_view after;
  int squares = 0;
  /// The moves are the point of the line, unlike the A1 in "Group A1".
  bool is_game = false;
};

/// `line` is a `NarrowText`'s.
MoveRun find_moves(std::string_view line);

/// Whether the side to move has no move after the builder's, and the game goes on.
bool is_pass_due(const RecordBuilder& builder);

/// Adds the moves in `run`, a part of `line.text()`. Anything else in it is a syntax error, and an unknown move.
void read_moves(std::string_view run, const NarrowText& line, RecordBuilder& builder,
                std::span<const Colour> colours = {});

/// Adds the moves of a field that holds nothing else.
void read_move_field(std::string_view field, RecordBuilder& builder);

/// The squares in a run, without its passes.
std::vector<Square> squares_in(std::string_view run);

/// A line that starts with `#`, `%`, `//` or a Markdown fence, other than a game's number such as #12 or an octagonal
/// board with its corner cut off.
constexpr bool is_remark(std::string_view line) {
  constexpr std::size_t longest_fence = 16;
  const bool is_octagon = line.size() > 100 && line.starts_with("##") && contains("XO-", line[2]);
  const bool is_number = line.size() > 1 && is_digit(line[1]);
  return (line.starts_with('#') && !is_octagon && !is_number) || line.starts_with('%') || line.starts_with("//") ||
         (line.starts_with("```") && line.size() < longest_fence);
}

/// Whether a standard game can start there.
constexpr bool is_opening_move(Square square) { return turned(square, opening_symmetry(square)) == Square(5, 4); }

/// The moves without separators. Passes are written only if the game is faulty and may need them.
void write_moves(const Game& game, Buffer& out, char first_column = 'a');

/// Whether a list without colours would hide the game's fault.
constexpr std::string_view needs_colours(const Game& game) {
  return game.verdict.fault == Fault::wrong_turn ? "the format does not say whose move each is" : "";
}

}  // namespace flipbook
