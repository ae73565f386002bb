#pragma once

// For a job that replaces a file which it has read, while other programs may do the same.

#include <memory>
#include <string>

#include "formats/system/system.h"

namespace flipbook {

/// Waits for another writer of the directory to finish, though not for ever. The lock holds while the result lives.
std::shared_ptr<void> lock_directory(const std::string& path);

/// Remembers how a file is before it is read.
class FileWatch {
 public:
  explicit FileWatch(std::string path) : path_(std::move(path)), status_(os::status_of(path_)) {}

  const os::FileStatus& status() const { return status_; }
  /// Throws a `Failure` if it has been changed, replaced or made since. Under the directory's lock, the answer holds
  /// until the file is committed.
  void demand_unchanged() const;

 private:
  std::string path_;
  os::FileStatus status_;
};

}  // namespace flipbook
