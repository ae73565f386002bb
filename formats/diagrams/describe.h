#pragma once

// From a game to a diagram.

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/replay/game.h"
#include "formats/diagrams/diagram.h"

namespace flipbook::diagrams {

/// A mark, a label or both, for one square.
struct Annotation {
  Square square;
  Mark mark = Mark::none;
  std::string label;
};

/// Moves by their numbers. `last` may lie beyond the game's end.
struct MoveRange {
  int first = 1;
  int last = std::numeric_limits<int>::max();
};

struct Options {
  /// The position after this move; the last position if there is none.
  std::optional<int> move;
  /// These moves are drawn numbered, over the position before them.
  std::optional<MoveRange> numbers;
  Symmetry view = Symmetry::identity;
  std::vector<Annotation> annotations;
  bool coordinates = true;
  bool caption = true;
  bool game_number = false;
  bool last_move = true;
  bool legal_moves = false;
  bool flips = false;
  /// Marks the corners, and labels the X- and C-squares.
  bool named_squares = false;
};

/// The move after which the game is drawn. Throws `Failure` if the options ask for a move or a square that the game
/// does not have.
int move_shown(const Game& game, const Options& options);

/// Throws as `move_shown` does.
Diagram describe(const Game& game, const Options& options);

/// Makes a whole game's caption give the official result as its one result.
void show_official_result(Diagram& diagram, const Result& official, const Game& game);

/// A sheet's numbers as they were typed, whether or not they make a game. The options give only the annotations.
Diagram describe_as_typed(const Record& record, const Options& options);

/// A sheet for a player to fill in.
Diagram describe_score_sheet(Shape shape, const Options& options);

/// The options' annotations, after those for the named squares if they are asked for.
std::vector<Annotation> annotations_for(Shape shape, const Options& options);

/// Why a game stops short of its record's end.
struct Stop {
  std::string reason;
  /// Only if it is on the board.
  std::optional<Square> square;
};

std::optional<Stop> stop_of(const Game& game);
/// "Club Open, round 2, 2024-05-01".
std::string occasion_of(const Record& record);
/// "35-29" or "White wins"; empty if it is not known.
std::string result_of(const Game& game);
/// "Black wins", "White resigns" or "unfinished": how a game without a fault ends.
std::string ending_of(const Game& game);

}  // namespace flipbook::diagrams
