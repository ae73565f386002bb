#pragma once

// What a diagram shows, whatever it is drawn on.

#include <optional>
#include <string>
#include <vector>

#include "core/rules/board.h"

namespace flipbook::diagrams {

enum class Mark : std::uint8_t { none, circle, square, triangle, cross };

/// Empty for none.
constexpr std::string_view to_string(Mark mark) {
  constexpr std::array<std::string_view, 5> names{"", "circle", "square", "triangle", "cross"};
  return names.at(static_cast<std::size_t>(mark));
}

/// One square of a diagram.
struct Spot {
  Cell cell = Cell::empty;
  Mark mark = Mark::none;
  bool is_last_move = false;
  bool is_legal = false;
  bool is_flipped = false;
  bool is_fault = false;
  /// A move's number or value, or a letter.
  std::string label;
};

struct Caption {
  /// The players' names.
  std::string black;
  std::string white;
  std::optional<Score> discs;
  std::optional<Colour> to_move;
  /// Where the game stands: "After 24. c7, Black to move".
  std::string state;
  /// The event, round and date.
  std::string occasion;
  /// Of the whole game: "35-29".
  std::string result;
  /// A score sheet's caption is lines to write on.
  bool is_form = false;
  /// What a form has besides the players and the event, if it is filled in.
  std::string round;
  std::string table;
};

class Diagram {
 public:
  /// The discs of a board and nothing else. `view` turns the board; its squares keep their names.
  explicit Diagram(const Board& board, Symmetry view = Symmetry::identity);

  Shape shape() const { return shape_; }
  int size() const { return shape_.size; }

  /// By the square's name, which must be within `size()`.
  Spot& operator[](Square square) { return spots_[index_of(turned(square, view_, size()))]; }
  /// By its place in the picture.
  const Spot& seen_at(int column, int row) const { return spots_[index_of({column, row})]; }
  Square square_seen_at(int column, int row) const { return turned(Square(column, row), inverse(view_), size()); }
  /// The letter or number above a column of the picture, and beside a row.
  std::string column_name(int column) const;
  std::string row_name(int row) const;

  bool has_coordinates = true;
  std::optional<Caption> caption;
  /// For screen readers and the file's properties.
  std::string title;

 private:
  int index_of(Square place) const { return place.row() * size() + place.column(); }
  bool is_on_its_side() const { return view_ >= Symmetry::main_diagonal; }

  Shape shape_;
  Symmetry view_;
  std::vector<Spot> spots_;
};

}  // namespace flipbook::diagrams
