#pragma once

#include <map>
#include <memory>
#include <string>

#include "formats/records/wthor/wthor_names.h"
#include "formats/system/file_watch.h"

namespace flipbook {

/// A directory that WTHOR files are being written to. They share its names files, so it is locked while this lives.
class WthorDirectory {
 public:
  /// Waits for another writer to finish, though not for ever.
  explicit WthorDirectory(std::string path);

  const std::string& path() const { return path_; }
  WthorNames load_names() const;
  /// The year's file, in whatever letter case it has there.
  std::string path_of(const WthorHeader& header) const;
  std::vector<std::string> files_of_games() const;
  /// Catches a writer that takes no lock.
  void demand_unchanged(const std::string& path) const;
  /// New names files would also give their names to any games that lie here without their own.
  void refuse_to_name_strangers(const std::vector<std::string>& replaced_paths) const;

 private:
  std::string path_;
  std::shared_ptr<void> lock_;
  /// By file name.
  std::map<std::string, FileWatch, std::less<>> watches_;
};

}  // namespace flipbook
