#pragma once

#include "formats/compare/differences.h"
#include "formats/tables/palette.h"

namespace flipbook {

/// Sums up changes for a person to read: a renaming is one line with its count, and a changed transcript shows where
/// it parts.
class ChangeReport {
 public:
  explicit ChangeReport(Palette palette) : palette_(palette) {}

  void add(const Change& change);
  void write(std::uint64_t unchanged_games, Buffer& out) const;

 private:
  struct Repeats {
    std::uint64_t games = 0;
    /// Where it is first seen.
    std::string game;
  };

  Palette palette_;
  /// By what, from what and to what. A player's two colours are one.
  std::map<std::array<std::string, 3>, Repeats> values_;
  Buffer own_changes_;
  Buffer removed_;
  Buffer added_;
  std::array<std::uint64_t, 3> counts_{};
  const StoredGame* last_changed_ = nullptr;
  const StoredGame* last_named_ = nullptr;
};

}  // namespace flipbook
