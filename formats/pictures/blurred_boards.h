#pragma once

#include "formats/pictures/image.h"

namespace flipbook::pictures {

/// Roughly where there are boards that are so far out of focus that their lines may not show.
std::vector<Quad> find_blurred_boards(const Pyramid& picture);

}  // namespace flipbook::pictures
