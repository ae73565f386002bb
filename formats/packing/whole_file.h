#pragma once

#include <string>

#include "formats/packing/packing.h"

namespace flipbook {

struct WholeFile {
  /// Without their compression.
  std::string bytes;
  Packing packing = Packing::none;
};

/// For a file that is about to be replaced. An archive stays as it is.
WholeFile read_whole_file(const std::string& path);

}  // namespace flipbook
