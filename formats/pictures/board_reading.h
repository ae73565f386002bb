#pragma once

// From the network's views of a board's squares to what is written on it.

#include "formats/pictures/squares.h"

namespace flipbook::pictures {

/// By `Square::index`.
using BoardViews = std::array<const SquareView*, 64>;

inline bool is_centre(std::size_t square) { return (Position::start().empty_squares() >> square & 1) == 0; }

/// A number that only the game suggests, on a square that shows none, is a doubt.
SheetReading read_board(const BoardViews& views);

/// A 1 and a 2 by hand look much the same upside down, and so does the start. So a sheet with no more gets doubts.
void doubt_which_way_up(const BoardViews& views, SheetReading& reading);

}  // namespace flipbook::pictures
