#pragma once

// Which 8×8 squares of a grid are a board, which way up it is, and whether it holds a transcript.

#include "core/analysis/repair/sheet_reading.h"
#include "formats/pictures/lattice.h"

namespace flipbook::pictures {

struct PicturedBoard {
  /// Of two views of one board, the later kind is the better.
  enum class Kind : std::uint8_t { no_transcript, too_small, blurred, cut_off, transcript };

  Kind kind = Kind::no_transcript;
  Quad outline;
  /// By `Square::index`.
  std::array<Quad, 64> squares;
  /// For a transcript.
  SheetReading reading;

  /// With more slips, the grid may have been placed wrongly, and another size of the picture may do better.
  bool is_well_seen() const { return kind == Kind::transcript && reading.slips <= 3; }
};

/// Leaves out those that `known` has seen well.
std::vector<PicturedBoard> boards_in(const Pyramid& picture, Lattice lattice, std::span<const PicturedBoard> known);

}  // namespace flipbook::pictures
