#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/system/memory_file.h"
#include "formats/system/source.h"

namespace flipbook {

/// A file that goes with another, such as WTHOR's lists of names.
struct Companion {
  std::string path;
  std::string bytes;
};

/// Where a file lies: a directory, or a folder in an archive.
class Folder {
 public:
  virtual ~Folder() = default;
  /// Tells folders apart, for keeping what was found in one.
  virtual std::string key() const = 0;
  /// The file of this name in any letter case; failing that, the only one with its extension.
  virtual std::optional<Companion> companion(std::string_view name) = 0;
};

std::unique_ptr<Folder> open_folder(std::string directory);
/// The files must outlive it.
std::unique_ptr<Folder> open_folder(std::span<const MemoryFile> files);

/// Hidden files are an editor's, a version control system's, or another run's unfinished output.
bool is_hidden(std::string_view path);
/// The paths of a directory's files, but for the hidden ones.
std::vector<std::string> sorted_listing(const std::string& directory);
/// The index of the path that `Folder::companion` would take.
std::optional<std::size_t> choose_companion(const std::vector<std::string>& paths, std::string_view name);
/// Unpacked, and held to the limit for such a file.
std::string read_companion(std::unique_ptr<Source> source);

}  // namespace flipbook
