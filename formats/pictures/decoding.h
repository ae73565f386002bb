#pragma once

#include <string_view>

#include "formats/pictures/image.h"

namespace flipbook::pictures {

/// Whether the bytes start as a JPEG or a PNG file does.
bool is_picture(std::string_view bytes);

/// Throws a `Failure` if the file is damaged, or has too many pixels. What is transparent becomes white.
Image decode(std::string_view bytes);

}  // namespace flipbook::pictures
