#pragma once

#include <memory>
#include <string>
#include <unordered_set>

#include "formats/records/wthor/wthor_names.h"
#include "formats/records/wthor/wthor_sink.h"

namespace flipbook {

/// Tells a game of a WTHOR file from the others by its moves.
std::size_t wthor_moves_hash(std::string_view game);

/// A directory that WTHOR files are being written to. They share its names files, so it is locked while this lives.
class WthorDirectory {
 public:
  /// Waits for another writer to finish, though not for ever.
  explicit WthorDirectory(std::string path);

  const std::string& path() const { return path_; }
  WthorNames load_names() const;
  /// The year's file, in whatever letter case it has there.
  std::string path_of(const WthorHeader& header) const;
  /// The hashes of the games that it has now.
  std::unordered_set<std::size_t> games_of(const WthorHeader& header) const;
  /// Where the file system has no locks, this still catches another writer.
  void demand_unchanged(const NameList& list) const;
  /// New names files would also give their names to any games that lie here without their own.
  void refuse_to_name_strangers(const std::vector<std::string>& replaced_paths) const;

 private:
  std::string path_;
  std::shared_ptr<void> lock_;
};

}  // namespace flipbook
