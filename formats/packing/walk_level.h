#pragma once

// The lists of files that a `Walker` goes through.

#include "formats/packing/folder.h"
#include "formats/packing/packing.h"
#include "formats/system/system.h"

namespace flipbook {

struct WalkOptions {
  /// These come before the paths.
  std::vector<MemoryFile> memory_files;
  /// Files and directories to leave out where they are found in a directory.
  std::vector<os::FileId> passed_over;
  /// Whether a file in an archive is to be kept for `Folder::companion`.
  bool (*is_companion)(std::string_view path) = nullptr;
  /// With more than one, the next compressed files are opened early for `unpack_ahead`.
  int threads = 1;
  const std::atomic<bool>* stop = nullptr;
};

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
  /// As in `InputFile`.
  std::string_view why_skipped;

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
