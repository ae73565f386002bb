#pragma once

#include <string>
#include <string_view>

namespace flipbook {

/// Makes a whole gzip member. Returns the size that it filled of `packed`, or 0 for lack of memory.
std::size_t gzip_block(std::string_view plain, int level, std::string& packed);

/// The quickest levels that keep a stream within 5 % of what `gzip` makes of it. That differs by format: move lists
/// lose nothing at a level that costs GGF an eighth. Where it lies between two levels, blocks take turns.
class GzipLevels {
 public:
  /// For a stream too short for its time to matter.
  GzipLevels() = default;
  /// Tries the levels on the end of the stream's first block.
  explicit GzipLevels(std::string_view first_block);

  int next();

 private:
  /// Packs about as tightly as `gzip` does.
  static constexpr int usual_level = 7;
  static constexpr int hundred = 100;

  int hundredths_ = usual_level * hundred;
  /// The first turn is the tighter level's, since a short stream may have no other.
  int carried_ = hundred - 1;
};

}  // namespace flipbook
