#pragma once

#include <string>
#include <string_view>

namespace flipbook {

/// A file that is already in memory. The bytes must outlive the reading.
struct MemoryFile {
  std::string name;
  std::string_view bytes;
};

}  // namespace flipbook
