#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/io/source.h"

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

/// Whether a name has the extension of a file that `Folder::companion` can find in an archive.
bool is_companion_name(std::string_view path);

/// A file with all its compression taken off.
struct InputFile {
  std::string name;
  std::unique_ptr<PeekableSource> bytes;
  std::unique_ptr<Folder> folder;
  /// It was found in a directory or an archive, where files that are no game records are to be expected.
  bool was_found = false;
};

/// Goes through files, directories and archives, in order.
class Walker {
 public:
  explicit Walker(std::vector<std::string> paths);
  ~Walker();

  /// The next file, which must be dropped before the next call; none at the end.
  /// After a `Failure`, which is about `current_name`, the walk can go on.
  std::optional<InputFile> next();
  const std::string& current_name() const { return current_name_; }

  /// A list of files: the arguments, a directory or an archive.
  class Level;

 private:
  std::vector<std::unique_ptr<Level>> levels_;
  std::string current_name_;
};

}  // namespace flipbook
