#pragma once

#include "core/record/batch.h"
#include "core/replay/game.h"
#include "core/replay/replay.h"
#include "tests/support/games.h"

namespace flipbook::test {

/// A game to draw, with the memory that it points into.
class DrawnGame {
 public:
  explicit DrawnGame(const std::vector<Square>& moves, Shape shape = {}, std::string_view black = "Ash") {
    RecordBuilder builder(batch_);
    builder.set_shape(shape);
    builder.add_squares(moves);
    builder.set(Field::black, builder.keep(black));
    builder.set(Field::white, "Birch");
    builder.set(Field::event, "Woodland Open");
    verdict_ = replay_plainly(builder.finish("")).verdict;
  }

  Game game() const { return {batch_.records.front(), verdict_}; }

 private:
  Batch batch_;
  Verdict verdict_;
};

inline std::vector<Shape> every_shape() {
  std::vector<Shape> shapes{Shape::octagon()};
  for (int size = Shape::smallest; size <= Shape::largest; size += 2) shapes.push_back(*Shape::square(size));
  return shapes;
}

}  // namespace flipbook::test
