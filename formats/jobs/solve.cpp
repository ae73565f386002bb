#include "formats/jobs/solve.h"

#include <fmt/format.h>

#include "core/analysis/mistakes.h"
#include "formats/jobs/table_file.h"

namespace flipbook {
namespace {

std::string_view colour_name(Colour colour) { return colour == Colour::black ? "black" : "white"; }
std::string square_name(std::optional<Square> square) { return square ? to_string(*square) : ""; }

struct SolvedGame {
  std::string_view source;
  const Game& game;
  const EndgameStep& step;
  Solution solution;
  /// Otherwise the value is only -1, 0 or 1.
  bool is_exact;
  Solver& solver;
};

using Solved = const SolvedGame&;
constexpr Column<SolvedGame> solved_columns[]{
    {"source", [](Solved row) { return row.source; }},
    {"game", [](Solved row) { return row.game.record.number; }},
    {"black", [](Solved row) { return row.game.record[Field::black]; }},
    {"white", [](Solved row) { return row.game.record[Field::white]; }},
    {"empties", [](Solved row) { return row.step.position.empties(); }},
    {"to_move", [](Solved row) { return known_if(!row.step.position.is_over(), colour_name(row.step.mover)); }},
    {"theoretical", [](Solved row) { return known_if(row.is_exact, row.step.black_score(row.solution.value)); }},
    {"value",
     [](Solved row) {
       return known_if(row.is_exact && !(row.step.position.is_over() && row.game.verdict.moves > 0),
                       row.solution.value);
     }},
    {"winner", [](Solved row) { return to_string(winner_by(row.step.for_black(row.solution.value))); }},
    {"best_move", [](Solved row) { return square_name(row.solution.best_move); }},
    {"line",
     [](Solved row) {
       return row.is_exact ? transcript_of(row.solver.perfect_line(row.step.position)) : std::string();
     }},
    {"recorded",
     [](Solved row) { return known_if(row.game.record.theoretical.is_known(), row.game.record.theoretical.score); },
     Shown::on_request},
};

struct JudgedRow {
  std::string_view source;
  const Record& record;
  const JudgedMove& move;
  Solver& solver;
};

using Judged = const JudgedRow&;
constexpr Column<JudgedRow> mistake_columns[]{
    {"source", [](Judged row) { return row.source; }},
    {"game", [](Judged row) { return row.record.number; }},
    {"move", [](Judged row) { return row.move.step.number; }},
    {"empties", [](Judged row) { return row.move.step.position.empties(); }},
    {"colour", [](Judged row) { return colour_name(row.move.step.mover); }},
    {"player", [](Judged row) { return row.record.player(row.move.step.mover); }},
    {"played", [](Judged row) { return square_name(row.move.step.played); }},
    {"best_move", [](Judged row) { return square_name(row.move.best_move(row.solver)); }},
    {"cost", [](Judged row) { return row.move.cost(); }},
    {"theoretical", [](Judged row) { return row.move.step.black_score(row.move.played_value); }},
    {"change", [](Judged row) { return row.move.change(); }},
    {"decisive", [](Judged row) { return row.move.is_decisive; }},
};

Solution solution_of(Position position, std::optional<int> guess, Solver& solver, bool wants_only_winner,
                     bool wants_move) {
  if (!wants_only_winner)
    return wants_move ? solver.solve(position, guess) : Solution{solver.value(position, guess), {}};
  const OutcomeSolution quick = solver.solve_outcome(position);
  return {static_cast<int>(quick.outcome), quick.best_move};
}

}  // namespace

void solve_games(Job& job, const Solving& settings, bool wants_only_winner, const TableOptions& options) {
  TableFile<SolvedGame> table(job, solved_columns, options);
  ReadOptions reading = job.options();
  const Solving solving = settings.for_reading(reading);
  table.fill(reading, [&](const Games& games, Buffer& out, FindingList& found) {
    for (const Game game : games) {
      if (!Solving::accepts(games, game, solving.empties, found)) continue;
      const EndgameStep step = endgame_of(game, solving.empties).front();
      const Solution solution = solution_of(step.position, recorded_value(game, step), solving.solver(),
                                            wants_only_winner, table->has("best_move"));
      table->write({games.source().name, game, step, solution, !wants_only_winner, solving.solver()}, out);
    }
  });
}

void list_mistakes(Job& job, const Solving& settings, const TableOptions& options) {
  TableFile<JudgedRow> table(job, mistake_columns, options);
  ReadOptions reading = job.options();
  const Solving solving = settings.for_reading(reading);
  table.fill(reading, [&](const Games& games, Buffer& out, FindingList& found) {
    for (const Game game : games) {
      if (!Solving::accepts(games, game, solving.empties, found)) continue;
      for (const JudgedMove& move : judge_moves(game, solving.empties, solving.solver()))
        table->write({games.source().name, game.record, move, solving.solver()}, out);
    }
  });
}

}  // namespace flipbook
