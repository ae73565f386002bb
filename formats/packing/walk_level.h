#pragma once

// The lists of files that a `Walker` goes through.

#include "formats/packing/packing.h"
#include "formats/packing/walker.h"

namespace flipbook {

/// A file as its level hands it over, still packed. Without bytes, it is a directory.
struct WalkEntry {
  std::string name;
  std::unique_ptr<Source> bytes;
  std::unique_ptr<Folder> folder;
  bool was_found = true;
  int wrappers = 0;
  std::shared_ptr<ExpansionMeter> meter;
  /// It had a layer of its own, and not only those of its archive.
  bool was_packed = false;

  /// Counts one more layer around the file, and holds the layers to the limits.
  void enter_wrapper();
};

class WalkLevel {
 public:
  virtual ~WalkLevel() = default;
  /// Sets `name` first, so that a failure can be told by it.
  virtual std::optional<WalkEntry> next(std::string& name) = 0;
  virtual bool is_directory(os::FileId /*id*/) const { return false; }
};

std::unique_ptr<WalkLevel> open_archive_level(WalkEntry archive, Packing packing, const WalkOptions& options);
/// Each tab is a file, named as in `book.xlsx[Round 1]`.
std::unique_ptr<WalkLevel> open_workbook_level(WalkEntry workbook);

}  // namespace flipbook
