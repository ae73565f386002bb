#pragma once

#include <string>

#include "core/record/record.h"
#include "core/replay/verdict.h"

namespace flipbook {

/// A record with its verdict.
struct Game {
  const Record& record;
  const Verdict& verdict;
};

/// A move or a pass, with the side that made it.
struct Turn {
  Square move;
  Colour colour;
  /// The discs placed before this turn.
  int placed;
  /// Null if there is none.
  const Note* note;
};

/// Calls `visit(Turn)` for each move and pass, with the passes that the record leaves out put in. Passes after the last
/// move count only if they have a note. A faulty game's moves go on by turns past its fault.
template <class Visit>
void for_each_turn(const Game& game, Visit visit) {
  const auto moves = game.record.moves;
  const auto notes = game.record.details->notes;
  std::size_t end = moves.size();
  while (game.verdict.is_sound() && end > 0 && moves[end - 1].is_pass() && (notes.empty() || notes[end - 1].empty())) {
    --end;
  }
  Colour colour = game.record.first_to_move();
  int placed = 0;
  bool passed = false;
  for (std::size_t ply = 0; ply < end; ++ply) {
    const Square move = moves[ply];
    const Note* note = notes.empty() || notes[ply].empty() ? nullptr : &notes[ply];
    const bool legal_pass_is_due = !passed && placed < game.verdict.moves && game.verdict.passes_after[placed];
    if (legal_pass_is_due && !move.is_pass()) {
      visit(Turn{Square::pass(), colour, placed, nullptr});
      colour = opponent(colour);
    }
    visit(Turn{legal_pass_is_due && move.is_pass() ? Square::pass() : move, colour, placed, note});
    colour = opponent(colour);
    passed = move.is_pass();
    placed += passed ? 0 : 1;
  }
}

/// Calls `visit(Position, Colour, Square)` before each legal move of an 8×8 game, with the position as its player sees
/// it, until `visit` returns false.
template <class Visit>
void for_each_position(const Game& game, Visit visit) {
  Position position = game.record.start_position();
  Colour colour = game.record.first_to_move();
  std::size_t placed = 0;
  for (const Square move : game.record.moves) {
    if (move.is_pass()) continue;
    if (placed == game.verdict.moves) return;
    if (game.verdict.passes_after[placed++]) {
      position = position.passed();
      colour = opponent(colour);
    }
    if (!visit(position, colour, move)) return;
    position = position.after(move);
    colour = opponent(colour);
  }
}

/// The board after `moves` legal moves. The side to move is the one that places the next disc, if either can.
Board board_after(const Game& game, int moves);

/// The board where the legal moves of an 8×8 game end, once `turns` are over, passes among them. With `may_pass`, a
/// side that has no move there has passed. It needs no replay.
Board board_at_end(const Game& game, int turns, bool may_pass);

/// "Ash v Birch"; empty if neither player is known.
std::string players_of(const Record& record);

}  // namespace flipbook
