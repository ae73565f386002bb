#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace flipbook {

class Source;
class Spool;

/// A file that is already in memory. The bytes must outlive the reading.
struct MemoryFile {
  std::string name;
  std::string_view bytes;
  /// If set, the bytes are there instead.
  const Spool* spool = nullptr;
};

std::unique_ptr<Source> open_memory_file(const MemoryFile& file);

}  // namespace flipbook
