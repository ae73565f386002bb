#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "core/record/record.h"

namespace flipbook {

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
