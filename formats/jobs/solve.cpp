#include "formats/jobs/solve.h"

#include <fmt/format.h>

#include "core/analysis/mistakes.h"
#include "formats/jobs/table_file.h"
#include "formats/records/positions/position_rows.h"
#include "formats/tables/npy.h"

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
  std::uint64_t index;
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
    {"index", [](Solved row) { return row.index; }, Shown::on_request},
};

struct JudgedRow {
  std::string_view source;
  const Record& record;
  const JudgedMove& move;
  Solver& solver;
  std::uint64_t index;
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
    {"index", [](Judged row) { return row.index; }, Shown::on_request},
};

Solution solution_of(Position position, std::optional<int> guess, Solver& solver, bool wants_only_winner,
                     bool wants_move) {
  if (!wants_only_winner)
    return wants_move ? solver.solve(position, guess) : Solution{solver.value(position, guess), {}};
  const OutcomeSolution quick = solver.solve_outcome(position);
  return {static_cast<int>(quick.outcome), quick.best_move};
}

/// The rows of `positions`, each with its value and its best move. A position that cannot be solved keeps its row.
void label_positions(Job& job, const Solving& settings, bool wants_only_winner, const TableOptions& options) {
  constexpr std::string_view own_fields = PositionRow::npy_description;
  const std::string description =
      fmt::format("{}, ('{}', '|i1'), ('best_move', '|u1')]", own_fields.substr(0, own_fields.size() - 1),
                  wants_only_winner ? "outcome" : "value");
  if (!options.columns.empty()) throw UsageError("--columns is for tables; npy has fixed fields");
  const std::unique_ptr<Output> output = job.open_output(options.path);
  NpyWriter npy(*output, description, PositionRow::npy_bytes + 2);
  ReadOptions reading = job.options();
  const Solving solving = settings.for_reading(reading);
  const auto label = [&](const Games& games, Buffer& out, FindingList& found) {
    for (const Game game : games) {
      const bool is_solvable = Solving::accepts(games, game, solving.empties, found);
      const bool is_position = game.verdict.is_sound() && game.verdict.moves == 0 && game.record.shape() == Shape{};
      if (!is_solvable && !(is_position && game.record.is_played())) continue;
      const EndgameStep step = endgame_of(game, solving.empties).front();
      PositionRow row = PositionRow::of(step.position, step.mover, step.played);
      row.game = as_row_index(game.record.number);
      row.index = as_row_index(games.index_of(game.record));
      if (!is_position) row.margin = final_margins(game)[static_cast<std::size_t>(step.mover)];
      restore_origin(game.record, row);
      const Solution solution = is_solvable ? solution_of(step.position, recorded_value(game, step), solving.solver(),
                                                          wants_only_winner, true)
                                            : Solution{PositionRow::unknown_margin, {}};
      const Square best = solution.best_move.value_or(Square::pass());
      out.advance_to(row.put(out.room(PositionRow::npy_bytes)));
      out << static_cast<char>(solution.value)
          << static_cast<char>(best.is_pass() ? PositionRow::no_move : best.index());
    }
  };
  job.read(reading, label, [&](std::string_view rows, bool /*is_more_imminent*/) { npy.add(rows); });
  npy.finish();
  job.commit(*output);
}

}  // namespace

void solve_games(Job& job, const Solving& settings, bool wants_only_winner, TableOptions options) {
  options.settle({"npy"});
  if (options.format == "npy") return label_positions(job, settings, wants_only_winner, options);
  TableFile<SolvedGame> table(job, solved_columns, options);
  ReadOptions reading = job.options();
  const Solving solving = settings.for_reading(reading);
  table.fill(reading, [&](const Games& games, Buffer& out, FindingList& found) {
    for (const Game game : games) {
      if (!Solving::accepts(games, game, solving.empties, found)) continue;
      const EndgameStep step = endgame_of(game, solving.empties).front();
      const Solution solution = solution_of(step.position, recorded_value(game, step), solving.solver(),
                                            wants_only_winner, table->has("best_move"));
      table->write({games.source().name, game, step, solution, !wants_only_winner, solving.solver(),
                    games.index_of(game.record)},
                   out);
    }
  });
}

void list_mistakes(Job& job, const Solving& settings, const TableOptions& options) {
  if (options.format == "npy") throw UsageError("--mistakes makes a table, and no npy");
  TableFile<JudgedRow> table(job, mistake_columns, options);
  ReadOptions reading = job.options();
  const Solving solving = settings.for_reading(reading);
  table.fill(reading, [&](const Games& games, Buffer& out, FindingList& found) {
    for (const Game game : games) {
      if (!Solving::accepts(games, game, solving.empties, found)) continue;
      for (const JudgedMove& move : judge_moves(game, solving.empties, solving.solver()))
        table->write({games.source().name, game.record, move, solving.solver(), games.index_of(game.record)}, out);
    }
  });
}

}  // namespace flipbook
