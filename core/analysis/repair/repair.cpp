#include "core/analysis/repair/repair.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/repair/search.h"
#include "core/analysis/repair/unexplained.h"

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
  SheetNumbers image = sheet;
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

bool is_as_written(const Candidate& game) { return game.edits.empty() && game.applied == Symmetry::identity; }

Suggestion explain(const Candidate& game, const Transcript& transcript, double share) {
  Suggestion suggestion{.moves = game.moves, .discs = game.discs, .share = share};
  suggestion.changes_moves = !is_as_written(game);
  suggestion.fits_result = !game.result;
  suggestion.is_near_end =
      std::ranges::all_of(game.edits, [&](const Edit& edit) { return edit.ply + 12 >= std::ssize(game.moves); });
  for (const Edit& edit : game.edits) suggestion.edits.push_back(describe(edit, game.applied));
  if (game.applied != Symmetry::identity) {
    suggestion.edits.push_back(describe_turn(game.applied, std::holds_alternative<SheetNumbers>(transcript.moves)));
  }
  if (game.result) {
    suggestion.result = game.result->corrected;
    suggestion.reading = game.result->reading;
    suggestion.edits.push_back(describe(*game.result, transcript.result));
  }
  return suggestion;
}

/// The games found, each once for every reading of its result, the likeliest first.
std::vector<Candidate> readings_of(const Search& search, const Transcript& transcript, ResultReading assumed) {
  std::vector<Candidate> games = search.ranked();
  const std::optional<Candidate>& written = search.as_written();
  if (written && std::ranges::none_of(games, is_as_written)) games.push_back(*written);
  std::vector<Candidate> readings;
  for (const Candidate& game : games) {
    if (!game.result || !game.is_over) {
      readings.push_back(game);
      continue;
    }
    std::vector<ResultSlip> slips = result_slips(transcript.result, game.discs);
    if (const auto taken = std::ranges::find(slips, assumed, &ResultSlip::reading);
        taken != slips.end() && taken->is_exact) {
      slips = {{assumed, taken->corrected}};
    }
    for (const ResultSlip& slip : slips) {
      readings.push_back(game);
      readings.back().cost += slip.cost - game.result->cost;
      readings.back().result = slip;
    }
  }
  std::ranges::stable_sort(readings, {}, &Candidate::cost);
  return readings;
}

bool disputes_winner(const Candidate& game) { return game.result && game.result->disputes_winner; }

/// Whether some of `game`'s edits alone give a whole game that fits the result. Only the move model asks for the rest.
bool has_needless_edit(const Candidate& game, const std::vector<Candidate>& others) {
  const auto is_made = [&](const Edit& edit) { return std::ranges::count(game.edits, edit) > 0; };
  return std::ranges::any_of(others, [&](const Candidate& other) {
    return other.is_over && !other.result && other.applied == game.applied && other.edits.size() < game.edits.size() &&
           std::ranges::all_of(other.edits, is_made);
  });
}

Repair conclude(const Search& search, const Transcript& transcript, const RepairOptions& options) {
  Repair outcome{.out_of_budget = search.out_of_budget(), .steps = search.steps()};
  std::vector<Candidate> games = readings_of(search, transcript, options.assumed);
  if (search.sound() || games.empty()) return outcome;

  const auto is_assumed = [&](const Candidate& game) {
    return is_as_written(game) && game.result && game.result->reading == options.assumed && game.result->is_exact;
  };
  const auto assumed = std::ranges::find_if(games, is_assumed);
  const bool is_settled = assumed != games.end();
  if (is_settled) games = {*assumed};

  const Candidate& best = games.front();
  const auto odds = [&best](const Candidate& game) { return std::exp((best.cost - game.cost) / cost_scale); };
  const double unexplained = is_settled ? 0 : odds_of_unexplained(best, transcript);
  double total = unexplained;
  for (const Candidate& game : games) {
    total += odds(game);
    if (game.cost <= best.cost + close_rival) ++outcome.equally_good;
  }
  outcome.unexplained = unexplained / total;

  // A legal sheet whose winner is in dispute shows all its readings, in the place of less likely changes of moves.
  const auto is_offered = [](const Candidate& game) { return is_as_written(game) && disputes_winner(game); };
  const auto offered = static_cast<std::size_t>(std::ranges::count_if(games, is_offered));
  std::size_t others = std::max<std::size_t>(options.most_suggestions - std::min(offered, options.most_suggestions), 1);
  for (const Candidate& game : games) {
    if (outcome.suggestions.size() == options.most_suggestions) break;
    if (!is_offered(game) && others == 0) continue;
    if (!is_offered(game)) --others;
    outcome.suggestions.push_back(explain(game, transcript, odds(game) / total));
  }
  outcome.is_against_list = transcript.result.is_official && search.as_written().has_value();
  outcome.is_disputed = offered > 0 || disputes_winner(best);
  // The model alone may rank guesses, but is no ground for writing one into an archive.
  const bool invented = best.most_guessed > longest_clear_guess || (best.open_ended && games.size() > 1);
  const bool assumes_ending = best.result && best.result->reading == ResultReading::loss_on_time &&
                              options.assumed != ResultReading::loss_on_time;
  outcome.rewrites_legal_game = search.as_written() && search.as_written()->is_over && !is_as_written(best);
  outcome.clear = !outcome.rewrites_legal_game && !outcome.suggestions.empty() &&
                  (is_settled || !outcome.out_of_budget) && !invented && !outcome.is_disputed && !assumes_ending &&
                  !has_needless_edit(best, search.found()) && 1 / total >= clear_share;
  return outcome;
}

}  // namespace
}  // namespace flipbook::repair

flipbook::Repair flipbook::suggest_repairs(const Transcript& transcript, const RepairOptions& options) {
  repair::Search search(transcript, options.budget);
  std::visit([&](const auto& moves) { repair::deepen(search, moves, transcript.start); }, transcript.moves);
  return repair::conclude(search, transcript, options);
}
