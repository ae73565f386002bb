#pragma once

#include <span>

#include "core/analysis/repair/sheet_reading.h"
#include "formats/pictures/image.h"

namespace flipbook::pictures {

/// What the network makes of one square.
struct SquareView {
  /// A mark is a disc without a number, a chess piece or a letter.
  enum class Kind : std::uint8_t { empty, mark, number };

  Kind kind = Kind::empty;
  /// The likeliest, or 0.
  int number = 0;
  /// Of that number, or of there being none.
  double chance = 0;
  /// That nothing at all is written there, not even a number that is struck out.
  double bare_chance = 0;
  /// How much lighter it is near its middle than in its corners: much under a white disc, and below 0 under a black.
  int disc_contrast = 0;
  Looks looks{};
  /// That a number is turned so many quarters to the left.
  std::array<double, 4> turn_chances{};
};

/// A careful look is the mean of several, each framed a little differently.
enum class Look : std::uint8_t { quick, careful };

std::vector<SquareView> view_squares(const Pyramid& picture, std::span<const Quad> squares, Look look);

}  // namespace flipbook::pictures
