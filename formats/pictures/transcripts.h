#pragma once

// From a picture to the score sheets in it:
//
//     crossings ──▶ lattices ──▶ boards, with what each square looks like ──▶ the likeliest game on each
//
// A network finds the crossings at each size of the picture, and another weighs the squares. A third finds the boards
// that are too blurred for that.

#include <string>

#include "formats/pictures/boards.h"

namespace flipbook::pictures {

struct Transcripts {
  /// In reading order, with those that are too small, blurred or cut off.
  std::vector<PicturedBoard> boards;
  /// For the user; empty if there are boards.
  std::string why_none;
};

Transcripts find_transcripts(const Pyramid& picture);

/// Empty for a transcript.
std::string why_unreadable(const PicturedBoard& board);

}  // namespace flipbook::pictures
