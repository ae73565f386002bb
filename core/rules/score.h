#pragma once

#include <cstdint>

namespace flipbook {

enum class Winner : std::uint8_t { black, white, draw };

/// What each side has: discs on the board, or points.
struct Score {
  int black = 0;
  int white = 0;

  constexpr int margin() const { return black - white; }
  friend constexpr bool operator==(Score, Score) = default;
};

/// Gives the empty squares to the side with more discs, and half to each in a draw.
constexpr Score tournament_score(Score discs, int squares = 64) {
  const int black = discs.black > discs.white   ? squares - discs.white
                    : discs.black < discs.white ? discs.black
                                                : squares / 2;
  return {black, squares - black};
}

constexpr Winner winner_by(int black_margin) {
  return black_margin > 0 ? Winner::black : black_margin < 0 ? Winner::white : Winner::draw;
}

}  // namespace flipbook
