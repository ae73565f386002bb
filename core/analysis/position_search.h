#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/record/record.h"

namespace flipbook {

/// Finds the 8×8 games that reach a position, or a pattern, in any orientation. It needs no index: the squares that a
/// game fills rule most games out without a replay, and the others are replayed only as far as they could match.
class PositionSearch {
 public:
  explicit PositionSearch(const Board& board);
  /// 64 of `X`, `O`, `-` and `?` (any), and perhaps the side to move. Spaces and slashes are ignored.
  static std::optional<PositionSearch> parse(std::string_view text);

  bool is_reached_by(const Record& record) const;

  /// Remembers answers by a game's first moves. Most games share theirs with many others.
  struct Memo {
    std::array<std::uint64_t, 256> moves{};
    std::array<bool, 256> answers{};
  };
  /// The same, more quickly if the position comes within eight moves. `memo` serves this search only.
  bool is_reached_by(const Record& record, Memo& memo) const;

 private:
  /// The squares that must hold each thing.
  struct Pattern {
    Bitboard black = 0;
    Bitboard white = 0;
    Bitboard empty = 0;

    bool fits(Bitboard filled) const { return (empty & filled) == 0 && ((black | white) & ~filled) == 0; }
    friend bool operator==(const Pattern&, const Pattern&) = default;
  };

  PositionSearch(Pattern pattern, std::optional<Colour> to_move);
  /// The most plies after which the filled squares fit; none if they never do.
  std::optional<std::size_t> last_fitting_ply(std::span<const Square> moves, Bitboard filled) const;
  bool matches(Position position, Colour mover) const;

  std::vector<Pattern> images_;
  std::optional<Colour> to_move_;
  int fewest_discs_;
  int most_discs_;
};

}  // namespace flipbook
