#include "formats/diagrams/diagram.h"

namespace flipbook::diagrams {
namespace {

std::string coordinate(Square square, bool as_number) {
  return as_number ? std::to_string(square.row() + 1) : std::string(1, static_cast<char>('a' + square.column()));
}

}  // namespace

Diagram::Diagram(const Board& board, Symmetry view) : shape_(board.shape()), view_(view), spots_(size() * size()) {
  for (int row = 0; row < size(); ++row) {
    for (int column = 0; column < size(); ++column) (*this)[{column, row}].cell = board.at({column, row});
  }
}

std::string Diagram::column_name(int column) const { return coordinate(square_seen_at(column, 0), is_on_its_side()); }

std::string Diagram::row_name(int row) const { return coordinate(square_seen_at(0, row), !is_on_its_side()); }

}  // namespace flipbook::diagrams
