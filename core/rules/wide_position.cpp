#include "core/rules/wide_position.h"
#include <utility>

namespace flipbook {
namespace {

using WideSquares = WidePosition::Squares;
constexpr int wide_side = WidePosition::largest;

/// The squares that follow one in each direction. A smaller board's edge stops a run, since no disc lies beyond it.
struct WideRays {
  std::array<WideSquares, 4> rising{};
  std::array<WideSquares, 4> falling{};
};

constexpr WideSquares wide_ray(int index, int across, int down) {
  WideSquares ray = 0;
  for (int column = index % wide_side + across, row = index / wide_side + down;
       column >= 0 && column < wide_side && row >= 0 && row < wide_side; column += across, row += down)
    ray |= WideSquares{1} << (row * wide_side + column);
  return ray;
}

constexpr auto wide_rays = [] {
  std::array<WideRays, wide_side * wide_side> rays;
  for (int index = 0; WideRays & from : rays) {
    from = {{wide_ray(index, 1, 0), wide_ray(index, -1, 1), wide_ray(index, 0, 1), wide_ray(index, 1, 1)},
            {wide_ray(index, -1, 0), wide_ray(index, 1, -1), wide_ray(index, 0, -1), wide_ray(index, -1, -1)}};
    ++index;
  }
  return rays;
}();

constexpr std::uint64_t low_half(WideSquares squares) { return static_cast<std::uint64_t>(squares); }
constexpr std::uint64_t high_half(WideSquares squares) { return static_cast<std::uint64_t>(squares >> 64); }
constexpr std::uint64_t all_if_any(std::uint64_t bits) { return -static_cast<std::uint64_t>(bits != 0); }

/// Without a branch, since no predictor knows where a run ends, and with one scan for a bit, which can be slow.
WideSquares highest_square(WideSquares squares) {
  const std::uint64_t if_high = all_if_any(high_half(squares));
  const std::uint64_t half = high_half(squares) | (low_half(squares) & ~if_high);
  const std::uint64_t highest = half & (std::uint64_t{1} << (63 ^ std::countl_zero(half | 1)));
  return WideSquares{highest & if_high} << 64 | (highest & ~if_high);
}

}  // namespace

WidePosition::WidePosition(const Board& board) {
  const Cell mover = disc_of(board.to_move());
  const Cell other = disc_of(opponent(board.to_move()));
  for (int row = 0; row < board.shape().size; ++row) {
    unsigned movers = 0;
    unsigned others = 0;
    unsigned empties = 0;
    for (int column = board.shape().size - 1; column >= 0; --column) {
      const Cell cell = board.at({column, row});
      movers = 2 * movers + (cell == mover ? 1 : 0);
      others = 2 * others + (cell == other ? 1 : 0);
      empties = 2 * empties + (cell == Cell::empty ? 1 : 0);
    }
    mover_ |= Squares{movers} << (row * largest);
    other_ |= Squares{others} << (row * largest);
    empty_ |= Squares{empties} << (row * largest);
  }
}

WideSquares WidePosition::flips(int index) const {
  const WideRays& rays = wide_rays[static_cast<std::size_t>(index)];
  Squares flipped = 0;
#pragma GCC unroll 4
  for (const Squares ray : rays.rising) {
    const Squares stops = ray & ~other_;
    const Squares end = stops & -stops & mover_;
    flipped |= (end - static_cast<unsigned>(end != 0)) & ray;
  }
#pragma GCC unroll 4
  for (const Squares ray : rays.falling) flipped |= -(highest_square(ray & ~other_) & mover_) & ray;
  return flipped & other_;
}

bool WidePosition::can_move() const {
  for (Squares rest = empty_; rest != 0; rest &= rest - 1) {
    if (flips(low_half(rest) != 0 ? std::countr_zero(low_half(rest)) : 64 + std::countr_zero(high_half(rest))) != 0)
      return true;
  }
  return false;
}

bool WidePosition::try_move(Square square) {
  const Squares flipped = is_empty(square) ? flips(index_of(square)) : 0;
  if (flipped == 0) return false;
  empty_ ^= bit_of(square);
  other_ = std::exchange(mover_, other_ ^ flipped) | flipped | bit_of(square);
  return true;
}

Score WidePosition::discs() const {
  const auto count = [](Squares discs) { return std::popcount(low_half(discs)) + std::popcount(high_half(discs)); };
  return {count(mover_), count(other_)};
}

}  // namespace flipbook
