// Injects slips into real games from standard input (see tests/training/archive_rows.h), and prints how well they are
// repaired, as a Markdown table.
//
//   repair_bench [GAMES_PER_ROW] [--tune]
//
// It uses the years that the move model has not seen; with --tune, the others.

#include <fmt/core.h>

#include <ctime>
#include <iostream>

#include "core/rules/board.h"
#include "tests/bench/repair_slips.h"
#include "tests/training/archive_rows.h"

namespace {

using namespace flipbook;
using namespace flipbook::slips;

/// The moves of a transcript, with an unknown one wherever a sheet's numbers do not run 1, 2, 3.
List moves_as_written(const Transcript& transcript) {
  if (const auto* list = std::get_if<List>(&transcript.moves)) return *list;
  const auto& cells = std::get<SheetNumbers>(transcript.moves).cells;
  List moves(64 - std::ranges::count(cells, SheetNumbers::blank), Square::unknown());
  for (int cell = 0; cell < 64; ++cell) {
    if (cells[cell] > 0 && cells[cell] <= std::ssize(moves)) moves[cells[cell] - 1] = Square::from_index(cell);
  }
  return moves;
}

/// Whether a checker would find nothing to report. It uses the plain engine, which the search does not.
bool passes_check(const Transcript& transcript) {
  Board board;
  for (const Square move : moves_as_written(transcript)) {
    if (!board.can_move(board.to_move())) board.pass();
    if (!move.within(8) || !board.is_legal(move, board.to_move())) return false;
    board.play(move);
  }
  const Score written = transcript.result.pair;
  return transcript.result.kind == WrittenResult::Kind::none ||
         (board.is_over() && (written == board.discs() || written == tournament_score(board.discs())));
}

/// No sheet shows which of a game's four orientations was played, so any of them counts.
bool same_game(const List& one, const List& other) {
  return std::ranges::any_of(start_symmetries, [&](Symmetry symmetry) {
    return std::ranges::equal(one, other, {}, [symmetry](Square move) { return turned(move, symmetry); });
  });
}

struct Trial {
  std::string name;
  int slips = 1;
  /// Drawn evenly from all kinds if not given.
  const Kind* kind = nullptr;
  /// Draws from the slips in the moves alone.
  bool in_moves = false;
  Form form = Form::either;
  bool with_result = true;
  /// Nine or more moves are missing at the end, so there is no right answer but silence.
  bool cut_short = false;
  /// What no slip explains, in the place of slips.
  const Mishap* mishap = nullptr;
  std::uint64_t budget = RepairOptions::default_budget;
};

/// Spoils a game with slips, each of which a checker would notice alone, and all of which it notices together.
std::optional<Transcript> spoil(const archive::Game& game, const archive::Game& other, const Trial& trial,
                                const Kind& first, Dice& dice) {
  const Form fixed = first.form == Form::either ? trial.form : first.form;
  const Form form = fixed == Form::either ? dice.one_of(std::array{Form::list, Form::sheet}) : fixed;
  Transcript sound{.moves = game.moves};
  if (form == Form::sheet) sound.moves = sheet_of(game.moves);
  if (trial.with_result)
    sound.result = {WrittenResult::Kind::discs_or_score, {game.black_score, 64 - game.black_score}};
  if (!passes_check(sound)) return std::nullopt;

  Transcript spoilt = sound;
  if (trial.cut_short) {
    if (game.moves.size() < 30) return std::nullopt;
    const List kept(game.moves.begin(), game.moves.end() - 9 - dice.below(game.moves.size() - 28));
    spoilt.moves = kept;
    if (form == Form::sheet) spoilt.moves = sheet_of(kept);
  }
  if (trial.mishap != nullptr) {
    List moves = game.moves;
    if (!trial.mishap->befall(moves, spoilt.result.pair, other.moves, dice)) return std::nullopt;
    spoilt.moves = moves;
    if (form == Form::sheet) spoilt.moves = sheet_of(moves);
  }
  for (int made = 0; made < trial.slips;) {
    const Kind kind = made == 0 ? first : kinds[dice.below(trial.in_moves ? move_kinds : kinds.size())];
    if (kind.form != Form::either && kind.form != form) continue;
    Transcript alone = sound;
    Dice same_dice = dice;
    kind.inject(alone, same_dice);
    kind.inject(spoilt, dice);
    if (passes_check(alone)) return std::nullopt;
    ++made;
  }
  return passes_check(spoilt) ? std::nullopt : std::optional(spoilt);
}

/// Tries a kind of slip on many games, so that the kinds that often go unnoticed are not thinned out.
std::pair<Transcript, const archive::Game*> draw(const std::vector<archive::Game>& games, const Trial& trial,
                                                 Dice& dice) {
  for (;;) {
    const Kind kind =
        trial.kind != nullptr ? *trial.kind : kinds[dice.below(trial.in_moves ? move_kinds : kinds.size())];
    if (trial.form != Form::either && kind.form != Form::either && kind.form != trial.form) continue;
    for (int attempt = 0; attempt < 50; ++attempt) {
      const archive::Game& game = games[dice.below(games.size())];
      if (auto spoilt = spoil(game, games[dice.below(games.size())], trial, kind, dice)) return {*spoilt, &game};
    }
  }
}

/// The first suggestions of all the rows, by the likelihood that they claim.
class Calibration {
 public:
  void add(double share, bool is_right) {
    Band& band = *std::ranges::find_if(bands_, [share](const Band& other) { return share >= other.least; });
    ++band.count;
    band.claimed += share;
    band.right += is_right ? 1 : 0;
  }

  void print() const {
    fmt::print("\n| Called | Suggestions | Mean claim % | Right % |\n|---|--:|--:|--:|\n");
    for (const Band& band : bands_) {
      const double count = std::max(band.count, 1);
      fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", band.name, band.count, 100 * band.claimed / count,
                 100 * band.right / count);
    }
  }

 private:
  struct Band {
    std::string_view name;
    double least;
    int count = 0;
    int right = 0;
    double claimed = 0;
  };
  std::array<Band, 6> bands_{{{"99 % or more", 0.99},
                              {"95 to 99 %", 0.95},
                              {"80 to 95 %", 0.8},
                              {"50 to 80 %", 0.5},
                              {"10 to 50 %", 0.1},
                              {"Under 10 %", 0}}};
};

/// The true game, with its true winner and ending.
bool is_true(const Suggestion& suggestion, const archive::Game& game, const Trial& trial) {
  const auto kind_of = [](ResultReading reading) {
    return reading == ResultReading::players_swapped || reading == ResultReading::loss_on_time ? reading
                                                                                               : ResultReading::none;
  };
  return same_game(suggestion.moves, game.moves) &&
         kind_of(suggestion.reading) == (trial.mishap != nullptr ? trial.mishap->reading : ResultReading::none);
}

void run(const std::vector<archive::Game>& games, const Trial& trial, int count, std::uint64_t seed,
         Calibration& calibration) {
  Dice dice(seed);
  int first = 0, within_three = 0, right = 0, wrong = 0, silent = 0, out_of_budget = 0;
  std::clock_t time = 0;
  for (int done = 0; done < count; ++done) {
    const auto [transcript, game] = draw(games, trial, dice);
    const std::clock_t start = std::clock();
    const Repair repair = suggest_repairs(transcript, {3, trial.budget});
    time += std::clock() - start;
    std::size_t rank = 0;
    while (rank < repair.suggestions.size() && !is_true(repair.suggestions[rank], *game, trial)) ++rank;
    const bool found = rank < repair.suggestions.size();
    within_three += found;
    first += found && rank == 0;
    if (repair.clear) ++(rank == 0 ? right : wrong);
    if (!repair.suggestions.empty()) calibration.add(repair.suggestions[0].share, rank == 0);
    silent += repair.suggestions.empty();
    out_of_budget += repair.out_of_budget;
  }
  fmt::print("| {} |", trial.name);
  for (const int part : {first, within_three, right, wrong, count - right - wrong, silent, out_of_budget}) {
    fmt::print(" {:.1f} |", 100.0 * part / count);
  }
  fmt::print(" {:.1f} |\n", 1000.0 * static_cast<double>(time) / CLOCKS_PER_SEC / count);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  int count = 1000;
  bool tune = false;
  for (const std::string_view argument : std::vector<std::string_view>(argv + 1, argv + argc)) {
    if (argument == "--tune") {
      tune = true;
    } else {
      count = std::atoi(argument.data());
    }
  }
  std::ios::sync_with_stdio(false);
  std::mt19937_64 random(1);
  std::vector<archive::Game> games = archive::read_shuffled(std::cin, random);
  // Three slips can remove fifteen moves.
  std::erase_if(games, [tune](const archive::Game& game) {
    return !game.finished || game.moves.size() <= 15 || game.held_out() == tune;
  });
  if (games.empty() || count < 1) {
    fmt::print(stderr, "usage: repair_bench [GAMES_PER_ROW] [--tune] < ROWS (see tests/training/archive_rows.h)\n");
    return 2;
  }

  std::vector<Trial> trials;
  trials.reserve(kinds.size());
  for (const Kind& kind : kinds) trials.push_back({std::string(kind.name), 1, &kind});
  trials.insert(trials.end(), {{.name = "**One in the moves**", .in_moves = true},
                               {.name = "**Two in the moves**", .slips = 2, .in_moves = true},
                               {.name = "Two, sheets only", .slips = 2, .in_moves = true, .form = Form::sheet},
                               {.name = "Three in the moves", .slips = 3, .in_moves = true},
                               {"Two of any kind", 2},
                               {.name = "One, no result recorded", .with_result = false},
                               {.name = "One, quick budget", .in_moves = true, .budget = RepairOptions::quick_budget},
                               {.name = "Nine or more missing at the end", .slips = 0, .cut_short = true},
                               {.name = "The same, and one slip", .cut_short = true}});
  for (const Mishap& mishap : mishaps)
    trials.push_back({.name = std::string(mishap.name), .slips = 0, .form = mishap.form, .mishap = &mishap});
  fmt::print(
      "| Slips | First % | Within three % | Applied, right % | Applied, wrong % | Declined % | No suggestion % | Out "
      "of budget % | ms "
      "|\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  std::uint64_t seed = 0;
  Calibration calibration;
  for (const Trial& trial : trials) run(games, trial, count, ++seed, calibration);
  calibration.print();
}
