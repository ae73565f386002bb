#include "core/analysis/repair/unexplained.h"

#include <algorithm>
#include <cmath>

namespace flipbook::repair {
namespace {

/// That a transcript goes astray, and at one given move.
constexpr double going_astray = 88;
/// Of an entry from another game, whose last moves are on much the same squares.
constexpr double foreign_entry = 33;
/// Moves in no order still name each square once; an entry that does not is a slip besides.
constexpr double stray_entry = 66;

/// Of a result that the moves do not account for.
double result_cost(const Transcript& transcript) {
  if (transcript.ends_early || transcript.result.kind == WrittenResult::Kind::none) return 0;
  return transcript.result.kind == WrittenResult::Kind::winner ? 7 : 35;
}

/// Whether the transcript has each of the game's moves once, in whatever order, but for those that it leaves open.
bool is_reordering(const Candidate& game, const Transcript& transcript) {
  const auto given = std::ssize(game.moves) - std::ranges::count_if(game.edits, fills_gap);
  Bitboard played = 0;
  for (const Square move : game.moves) played |= bit(turned(move, inverse(game.applied)));
  Bitboard written = 0;
  std::ptrdiff_t entries = 0;
  if (const auto* list = std::get_if<std::vector<Square>>(&transcript.moves)) {
    entries = std::ssize(*list) - std::ranges::count(*list, Square::unknown());
    for (const Square entry : *list) written |= entry.within(8) ? bit(entry) : 0;
  } else {
    Bitboard numbers = 0;
    for (int cell = 0; cell < 64; ++cell) {
      const int number = std::get<SheetNumbers>(transcript.moves).cells[cell];
      if (number <= 0) continue;
      ++entries;
      if (number > std::ssize(game.moves) || (numbers >> (number - 1) & 1) != 0) continue;
      numbers |= Bitboard{1} << (number - 1);
      written |= bit(Square::from_index(cell));
    }
  }
  return entries == given && std::popcount(written & played) == given;
}

}  // namespace

double odds_of_unexplained(const Candidate& game, const Transcript& transcript) {
  const double disorder = is_reordering(game, transcript) ? 0 : stray_entry;
  double odds = 0;
  // Of the entries from `ply` on: as an order of their squares, and as the correction has them.
  double shuffled = 0;
  double edited = game.result ? game.result->cost : 0;
  int guesses = 0;
  auto edit = game.edits.rbegin();
  const int plies = static_cast<int>(game.moves.size());
  for (int ply = plies - 1; ply >= 0; --ply) {
    for (; edit != game.edits.rend() && edit->ply >= ply; ++edit) {
      edited += cost_of(*edit);
      if (fills_gap(*edit)) ++guesses;
    }
    const int left = plies - ply;
    shuffled += cost_scale * std::log(left);
    // A transcript that is right but for its gaps has not gone astray before the first of them.
    if (guesses > 0 && guesses == std::ssize(game.edits)) break;
    const double foreign = foreign_entry * (left - guesses);
    const double play = game.play_costs.back() - (ply > 0 ? game.play_costs[ply - 1] : 0);
    const double astray = std::min(foreign, shuffled + (edit == game.edits.rend() ? disorder : 0));
    odds += std::exp(std::min((edited + play - going_astray - astray - result_cost(transcript)) / cost_scale, 50.0));
  }
  return odds;
}

}  // namespace flipbook::repair
