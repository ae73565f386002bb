#include "core/analysis/repair/repair.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/repair/search.h"

namespace flipbook::repair {
namespace {

constexpr int most_slips = 3;
/// The first suggestion is clear if it has this share of the likelihood and guesses no more moves running than this.
constexpr double clear_share = 0.95;
constexpr int longest_clear_guess = 4;
/// A rival within this cost is at least a third as likely.
constexpr Cost close_rival = 11;

std::vector<Square> turned_moves(std::vector<Square> list, Symmetry symmetry) {
  for (Square& move : list) move = turned(move, symmetry);
  return list;
}

SheetNumbers turned_moves(const SheetNumbers& sheet, Symmetry symmetry) {
  SheetNumbers image;
  for (int cell = 0; cell < 64; ++cell)
    image.cells[turned(Square::from_index(cell), symmetry).index()] = sheet.cells[cell];
  return image;
}

bool opens_on_f5(const std::vector<Square>& list) { return !list.empty() && list.front() == Square(5, 4); }
bool opens_on_f5(const SheetNumbers& sheet) { return sheet.cells[Square(5, 4).index()] == 1; }

/// The ways to turn a transcript, the identity first. Those that differ only by a symmetry of the start give the same
/// game, so one stands for them all: the one that opens on f5, as is the custom, if there is one.
template <class Moves>
std::vector<Symmetry> distinct_turns(const Moves& moves, Position start) {
  std::vector<Symmetry> turns;
  for (const Symmetry turn : all_symmetries) {
    const auto same = std::ranges::find_if(
        turns, [&](Symmetry other) { return turned(start, inverse(other)) == turned(start, inverse(turn)); });
    if (same == turns.end()) {
      turns.push_back(turn);
    } else if (same != turns.begin() && opens_on_f5(turned_moves(moves, turn))) {
      *same = turn;
    }
  }
  return turns;
}

/// Assumes ever more slips. One more than the fewest that suffice may still give a likelier game, so that is tried too.
template <class Moves>
void deepen(Search& search, const Moves& moves, Position start) {
  const std::vector<Symmetry> turns = distinct_turns(moves, start);
  for (int slips = 0; slips <= most_slips; ++slips) {
    const bool last = search.found_any();
    for (const Symmetry turn : turns) {
      explore(search, search.begin(turn, slips), turned_moves(moves, turn));
      if (search.sound()) return;
    }
    if (last || search.stops_short()) return;
  }
}

Suggestion explain(const Candidate& game, const Transcript& transcript, double share) {
  Suggestion suggestion{.moves = game.moves, .discs = game.discs, .share = share};
  for (const Edit& edit : game.edits) suggestion.edits.push_back(describe(edit, game.applied));
  if (game.applied != Symmetry::identity) {
    suggestion.edits.push_back(describe_turn(game.applied, std::holds_alternative<SheetNumbers>(transcript.moves)));
  }
  if (game.result) {
    suggestion.result = game.result->corrected;
    suggestion.edits.push_back(describe(*game.result, transcript.result));
  }
  return suggestion;
}

Repair conclude(const Search& search, const Transcript& transcript, std::size_t most_suggestions) {
  Repair outcome{.out_of_budget = search.out_of_budget(), .steps = search.steps()};
  const std::vector<Candidate> games = search.ranked();
  if (search.sound() || games.empty()) return outcome;

  const Candidate& best = games.front();
  const auto odds = [&best](const Candidate& game) { return std::exp((best.cost - game.cost) / cost_scale); };
  double total = 0;
  for (const Candidate& game : games) {
    total += odds(game);
    if (game.cost <= best.cost + close_rival) ++outcome.equally_good;
  }
  for (std::size_t rank = 0; rank < std::min(games.size(), most_suggestions); ++rank) {
    outcome.suggestions.push_back(explain(games[rank], transcript, odds(games[rank]) / total));
  }
  // The model alone may rank guesses, but is no ground for writing one into an archive.
  const bool invented = best.most_guessed > longest_clear_guess || (best.open_ended && games.size() > 1);
  outcome.clear = !outcome.suggestions.empty() && !outcome.out_of_budget && !invented && 1 / total >= clear_share;
  return outcome;
}

}  // namespace
}  // namespace flipbook::repair

flipbook::Repair flipbook::suggest_repairs(const Transcript& transcript, const RepairOptions& options) {
  repair::Search search(transcript, options.budget);
  std::visit([&](const auto& moves) { repair::deepen(search, moves, transcript.start); }, transcript.moves);
  return repair::conclude(search, transcript, options.most_suggestions);
}
