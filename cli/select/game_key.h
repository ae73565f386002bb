#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/pipeline/filters.h"

namespace flipbook::cli {

/// Something about a game to sort or split by.
class GameKey {
 public:
  static const std::vector<std::string_view>& names();

  /// A name from `names`, perhaps with `:desc` after it or `-` before it.
  GameKey(std::string_view text, Filters& filters);

  /// Empty if it is unknown.
  std::string text_of(std::string_view source_name, const Game& game) const;
  /// Appends bytes that sort as the key does: numbers by value, names without case or accents, the unknown last.
  void append_sortable(std::string_view source_name, const Game& game, std::string& bytes) const;

 private:
  std::size_t key_;
  bool is_descending_;
  const Openings* openings_ = nullptr;
};

}  // namespace flipbook::cli
