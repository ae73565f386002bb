#pragma once

// `show --solve`.

#include <functional>
#include <vector>

#include "formats/diagrams/html.h"
#include "formats/jobs/solving.h"

namespace flipbook::show {

/// Takes the share of the work that is done.
using TellProgress = std::function<void(double)>;

/// The values in the positions from move `first` to move `last` that have few enough empty squares, in the
/// game's order. The best moves are framed. Throws `Failure` if the board is not 8×8.
std::vector<diagrams::PositionValues> solve_positions(const Game& game, int first, int last, const Solving& solving,
                                                      const TellProgress& tell = {});

/// The values after one move. Throws `Failure` also if that position has too many empty squares.
std::vector<diagrams::Annotation> solve_position(const Game& game, int move, const Solving& solving,
                                                 const TellProgress& tell);

}  // namespace flipbook::show
