#include <algorithm>
#include <cstdlib>

#include "core/analysis/repair/move_model.h"
#include "core/rules/symmetry.h"

namespace flipbook::repair {
namespace {

/// From here on players can count the game out, so a move's true worth says much about whether it is played.
constexpr int counted_out_empties = 7;
/// Up to here players follow known openings.
constexpr int opening_empties = 44;

constexpr Bitboard top_row = 0xff;
constexpr Bitboard left_column = 0x0101010101010101;
constexpr Bitboard long_diagonal = 0x8040201008040201;
constexpr Bitboard corner_block = 0x070707;

constexpr Bitboard with_neighbours(Bitboard squares) {
  const Bitboard wide = squares | ((squares << 1) & ~left_column) | ((squares & ~left_column) >> 1);
  return wide | wide << 8 | wide >> 8;
}

/// The mover's final lead in discs with best play, if it lies between the two bounds.
int best_lead(Position position, int lower, int upper) {
  Bitboard moves = position.legal_moves();
  if (moves == 0) {
    if (position.passed().legal_moves() != 0) return -best_lead(position.passed(), -upper, -lower);
    return std::popcount(position.mover) - std::popcount(position.other);
  }
  for (; moves != 0 && lower < upper; moves &= moves - 1) {
    lower = std::max(lower, -best_lead(position.after(first_square(moves)), -upper, -lower));
  }
  return lower;
}

/// The symmetry that takes a square into the triangle a1-d1-d4, so that ten squares stand for all.
Symmetry folding(Square square) {
  return *std::ranges::find_if(all_symmetries, [square](Symmetry symmetry) {
    const Square image = turned(square, symmetry);
    return image.column() < 4 && image.row() <= image.column();
  });
}

/// The connected empty squares that `square` is one of.
Bitboard region_of(Square square, Bitboard empty) {
  Bitboard region = 0;
  for (Bitboard grown = bit(square); grown != region; grown = with_neighbours(region) & empty) region = grown;
  return region;
}

class FeatureWriter {
 public:
  explicit FeatureWriter(MoveFeatures& target) : target_(target) {}

  template <class... Values>
  void add(Values... values) {
    std::uint64_t hash = count_ + 1;
    ((hash = mixed(hash * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(values))), ...);
    target_.features[count_++] = static_cast<std::uint32_t>(mixed(hash) >> (64 - weight_index_bits));
  }
  void add_pattern(int context, Position position, Bitboard squares) {
    add(context, position.mover & squares, position.other & squares);
  }

 private:
  static std::uint64_t mixed(std::uint64_t bits) { return (bits ^ bits >> 32) * 0xd6e8feb86659fd93; }

  MoveFeatures& target_;
  std::size_t count_ = 0;
};

/// The features of a move in the triangle a1-d1-d4. `loss` is what it gives away, where that is known.
void describe_move(FeatureWriter out, Position before, Square move, Square previous, int loss) {
  const int empties = before.empties();
  const int phase = empties / 6;
  const int stage = empties / 20;
  const int place = move.index();
  const Bitboard flipped = before.flips(move);
  const Position after = before.after(move, flipped);
  const Bitboard empty = after.empty_squares();
  const Bitboard around = with_neighbours(bit(move));
  const Bitboard frontier = with_neighbours(empty);
  const Bitboard replies = after.legal_moves();
  const Bitboard follow_ups = after.passed().legal_moves();
  const Bitboard threats = before.passed().legal_moves();
  const Bitboard options = before.legal_moves();
  const Bitboard region = region_of(move, before.empty_squares());
  const bool contested = (threats & bit(move)) != 0;
  const auto count = [](Bitboard squares) { return std::popcount(squares); };

  out.add(place, empties / 3);
  out.add(place, stage, flipped & around);
  out.add(place, phase, contested);
  out.add(phase, count(flipped), count(flipped & frontier));
  out.add(phase, count(around & empty), count(with_neighbours(flipped) & empty & ~with_neighbours(before.mover)));
  out.add(phase, count(replies));
  out.add(phase, count(replies & ~x_squares & ~c_squares));
  out.add(phase, count(follow_ups & ~x_squares));
  out.add(stage, count(replies & ~threats), count(threats & ~replies));
  out.add(stage, count(follow_ups & ~options), count(options & ~follow_ups));
  out.add(stage, count(follow_ups & ~replies & ~x_squares), count(replies & ~follow_ups & ~x_squares));
  out.add(place, stage, replies & ~threats & corner_squares, follow_ups & ~options & corner_squares);
  out.add(empties / 10, empties % 2, std::min(count(region), 9), std::min(count(region & replies), 2), contested);
  out.add(place, replies & around);
  out.add(place, follow_ups & around);
  out.add(place, stage, previous.code());
  out.add(place, flipped);
  out.add(std::min(empties, counted_out_empties + 1), std::min(loss, 16));
  const Position opening = empties >= opening_empties ? canonical(after) : Position{};
  out.add(opening.mover, opening.other);
  out.add(opening.other, opening.mover);

  out.add_pattern(place, before, around);
  out.add_pattern(move.row() < 2 ? place : -1, after, move.row() < 2 ? top_row : 0);
  out.add_pattern(0, after, top_row | (move.row() < 2 ? x_squares & 0xff00 : 0));
  out.add_pattern(0, after, left_column);
  out.add_pattern(0, after, corner_block);
  out.add_pattern(0, after, long_diagonal);
  out.add_pattern(move.row() < 2 ? move.row() : 2, after, top_row << 8 * move.row());
  out.add_pattern(move.column(), after, left_column << move.column());
}

}  // namespace

std::vector<MoveFeatures> move_features(Position position, Square previous) {
  const bool counted_out = position.empties() <= counted_out_empties;
  std::vector<MoveFeatures> choices;
  choices.reserve(16);
  std::array<int, 64> leads{};
  int best = -64;
  for (Bitboard moves = position.legal_moves(); moves != 0; moves &= moves - 1) {
    const Square move = first_square(moves);
    choices.push_back({move, {}});
    if (counted_out) leads[move.index()] = -best_lead(position.after(move), -64, 64);
    best = std::max(best, leads[move.index()]);
  }
  for (MoveFeatures& choice : choices) {
    const Symmetry fold = folding(choice.move);
    describe_move(FeatureWriter(choice), turned(position, fold), turned(choice.move, fold), turned(previous, fold),
                  best - leads[choice.move.index()]);
  }
  return choices;
}

}  // namespace flipbook::repair
