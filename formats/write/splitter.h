#pragma once

#include <map>

#include "formats/write/game_writer.h"
#include "formats/write/sorter.h"

namespace flipbook {

/// Writes sorted games to a file for each part. A game's sort key starts with its part.
class Splitter {
 public:
  /// `pattern` is a directory, a name with braces in it, or a name that gets the part before its extension.
  Splitter(GameWriter& writer, std::string pattern) : writer_(writer), pattern_(std::move(pattern)) {}

  /// Starts a sort key.
  static void append_part(std::string_view part, std::string& key);

  void note(std::string_view key);
  /// Writes nothing if any of the files would replace an input.
  void write(Sorter& games, WriteGuard& guard);
  std::size_t files() const { return paths_.size(); }

 private:
  std::string path_for(const std::string& name) const;

  GameWriter& writer_;
  std::string pattern_;
  /// By part.
  std::map<std::string, std::string, std::less<>> paths_;
};

}  // namespace flipbook
