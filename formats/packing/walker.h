#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/packing/folder.h"
#include "formats/packing/read_ahead.h"
#include "formats/packing/walk_level.h"

namespace flipbook {

/// A file with all its compression taken off.
struct InputFile {
  std::string name;
  std::unique_ptr<PeekableSource> bytes;
  std::unique_ptr<Folder> folder;
  /// It was found in a directory or an archive, where files that are no game records are to be expected.
  bool was_found = false;
  /// Its name says that it is compressed or an archive, and its first bytes do not.
  bool lacks_packing = false;
  /// If not empty, it is not to be read, and the user is to be told so.
  std::string_view why_skipped;
};

/// Goes through files, directories and archives, in order.
class Walker {
 public:
  explicit Walker(std::vector<std::string> paths, WalkOptions options = {});
  Walker(const Walker&) = delete;
  ~Walker();

  /// The next file, which must be dropped before the next call; none at the end.
  /// After a `Failure`, which is about `current_name`, the walk can go on.
  std::optional<InputFile> next();
  /// Any thread may call this at any time. False if no coming file has anything to unpack.
  bool unpack_ahead() { return read_ahead_.unpack_a_little(); }
  const std::string& current_name() const { return current_name_; }
  /// How many of the paths and memory files have been begun.
  std::size_t arguments_begun() const { return arguments_begun_; }

 private:
  WalkOptions options_;
  ReadAhead read_ahead_;
  std::vector<std::unique_ptr<WalkLevel>> levels_;
  std::string current_name_;
  std::size_t arguments_begun_ = 0;
};

}  // namespace flipbook
