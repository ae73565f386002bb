#pragma once

// What must hold before a file of games is replaced by a job that reads it, or the directory that it lies in.

#include <atomic>

#include "formats/read/input.h"

namespace flipbook {

/// How the games are to be rewritten.
struct Rewriting {
  /// Null for the file's own.
  const Format* format = nullptr;
  bool keeps_captions = false;
  bool normalizes = false;
  /// Only this file's own games are written, and none is changed.
  bool only_picks = false;
};

/// The format in which the file keeps all that it holds: its games' fields, and any other text. Throws a `UsageError`
/// that names what would be lost if there is none. `input` gives the encoding and the like.
const Format& format_for_rewriting(const std::string& path, InputOptions input, Rewriting rewriting);

/// The games of an earlier output that lies among the inputs. It may be replaced only if they all come again.
class EarlierGames {
 public:
  explicit EarlierGames(const std::string& path);

  /// Any thread may call this.
  void note_written(const Record& record) const;
  std::size_t count_unwritten() const;

 private:
  void mark(std::uint64_t hash) const;

  /// Sorted.
  std::vector<std::uint64_t> hashes_;
  mutable std::vector<std::atomic<bool>> is_written_;
};

}  // namespace flipbook
