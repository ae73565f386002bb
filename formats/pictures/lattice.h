#pragma once

// From loose crossings to grids. A grid is grown a point at a time, so it may be seen at an angle, or on bent paper.

#include <span>

#include "formats/pictures/image.h"

namespace flipbook::pictures {

/// A grid of any size: a board, perhaps with ruled labels or another board beside it.
class Lattice {
 public:
  struct Node {
    Point place;
    /// Otherwise its neighbours say where it must be.
    bool is_seen = false;
    bool is_out_of_picture = false;
  };

  Lattice(int columns, int rows)
      : columns_(columns), rows_(rows), nodes_(static_cast<std::size_t>((columns + 1) * (rows + 1))) {}

  /// Of squares.
  int columns() const { return columns_; }
  int rows() const { return rows_; }
  Node& node(int column, int row) { return nodes_[static_cast<std::size_t>(row * (columns_ + 1) + column)]; }
  const Node& node(int column, int row) const {
    return nodes_[static_cast<std::size_t>(row * (columns_ + 1) + column)];
  }
  /// `side` squares wide.
  Quad quad(int column, int row, int side = 1) const {
    return {node(column, row).place, node(column + side, row).place, node(column, row + side).place,
            node(column + side, row + side).place};
  }
  /// The same grid, whose squares show their contents a quarter turn to the right.
  Lattice turned() const;
  Lattice mirrored() const;

 private:
  int columns_;
  int rows_;
  std::vector<Node> nodes_;
};

/// Those that have room for a board, which may run out of the image. Their places are the crossings' times `scale`.
std::vector<Lattice> find_lattices(std::span<const Point> crossings, const Image& image, float scale);

}  // namespace flipbook::pictures
