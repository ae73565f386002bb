#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/replay/game.h"

namespace flipbook::show {

/// A path such as `out/{game}-{black}-{white}.svg`, which gives each game a file of its own.
class FileNames {
 public:
  static bool is_template(std::string_view path) { return path.find('{') != std::string_view::npos; }

  /// Throws `UsageError` for a field that it does not know.
  explicit FileNames(std::string_view pattern);

  /// `source` is the name of the game's file.
  std::string path_for(const Game& game, std::string_view source) const;

  /// The path itself the first time; after that with -2, -3 and so on before its extension.
  std::string unused(const std::string& path);

 private:
  struct Piece {
    std::string before;
    std::size_t field = 0;
    /// Zeros in front make the value this long.
    std::size_t digits = 0;
  };

  std::vector<Piece> pieces_;
  std::string ending_;
  /// By a hash of the path without case and accents, which some file systems ignore. Equal hashes only cost a suffix.
  std::unordered_map<std::size_t, int> uses_;
};

}  // namespace flipbook::show
