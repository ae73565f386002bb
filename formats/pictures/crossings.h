#pragma once

#include "formats/pictures/image.h"

namespace flipbook::pictures {

/// The network knows grids whose squares have about so many pixels a side.
constexpr float smallest_square = 12;
constexpr float largest_square = 60;

/// Where the lines of a grid seem to cross or meet, the surest first.
std::vector<Point> find_crossings(const Image& image);

}  // namespace flipbook::pictures
