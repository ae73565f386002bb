#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/read/input.h"

namespace flipbook {

/// A report, such as a table of scores, may read as results, but has no moves.
enum class Records : std::uint8_t { any, played };
bool file_holds_games(const std::string& path, Records records);

/// Every file that a job writes is claimed here first. It judges files by their identity, so that links, other
/// spellings of a path and the shell's redirections make no difference. It refuses with a `UsageError`.
class WriteGuard {
 public:
  enum class Relation : std::uint8_t {
    apart,
    /// The user gave it as an input.
    named_input,
    /// It lies in a directory that is an input.
    found_input,
  };

  explicit WriteGuard(const std::vector<std::string>& inputs);

  /// For a file that is read besides the games. No output may be that file, whichever is claimed first.
  void protect(const std::string& path);

  /// For output that may replace an input, if the caller sees to it that nothing is lost. An empty path or `-` is
  /// standard output.
  Relation claim_for_games(const std::string& path);
  /// For any other output.
  void claim(const std::string& path);
  /// For one of any number of files whose names come from the games. It is not remembered.
  void demand_apart(const std::string& path);

  bool is_named_input(const std::string& path) const;

  /// The outputs, which must not be read back where a directory holds them.
  const std::vector<os::FileId>& outputs() const { return output_ids_; }

 private:
  /// A file; or if there is none yet, its directory and its name there.
  struct Target {
    os::FileId id;
    std::string name;
    bool is_stream = false;
  };

  void add_input(const std::string& path);
  Relation relation_of(const os::FileStatus& status);
  void find_files_in(const std::string& directory);
  void refuse_protected(const std::string& path, os::FileId id) const;
  void refuse_shared(const std::string& path, const Target& target) const;

  std::vector<os::FileId> named_;
  std::vector<std::string> unlisted_directories_;
  /// Sorted once all are listed.
  std::vector<os::FileId> found_;
  std::vector<os::FileId> listed_directories_;
  std::vector<std::pair<os::FileId, std::string>> protected_;
  std::vector<Target> claimed_;
  std::vector<os::FileId> output_ids_;
};

}  // namespace flipbook
