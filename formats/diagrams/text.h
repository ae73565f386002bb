#pragma once

#include <optional>
#include <string>

#include "formats/diagrams/diagram.h"
#include "formats/system/buffer.h"

namespace flipbook::diagrams {

enum class TextStyle : std::uint8_t {
  /// ASCII: `X` and `O` for discs, `+` for a legal move, `(X)` for the last move and `[.]` for a fault.
  plain,
  /// For a terminal: a green board with Unicode discs.
  colour,
  /// For a terminal: the same on white.
  monochrome,
};

/// Each line starts with `indent` and ends with a newline.
void write_text(Buffer& out, const Diagram& diagram, TextStyle style, std::string_view indent = {});

/// The board with the legal moves of the side to move, and with `fault` marked if it is on the board.
std::string board_text(const Board& board, std::optional<Square> fault, TextStyle style, std::string_view indent = {});

}  // namespace flipbook::diagrams
