#pragma once

// A square looks like another number than the game has there. Did the writer slip, or was the square misread?

#include "core/analysis/repair/sheet_reading.h"

namespace flipbook::repair {

/// The number that a game has on each square, or 0.
using GameNumbers = std::array<std::uint8_t, 64>;

enum class Objection : std::uint8_t { overruled, doubtful, slip };

/// The number that a square looks most like.
int likest_number(const Looks& looks);

Objection weigh_objection(const std::array<Looks, 64>& squares, const GameNumbers& game, std::size_t square);

}  // namespace flipbook::repair
