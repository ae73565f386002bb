#include <fmt/format.h>

#include "cli/pipeline/game_command.h"
#include "cli/solving.h"

namespace flipbook::cli::solve_rows {
namespace {

constexpr ColumnSet game_columns{
    "source #game black white #empties to_move #theoretical #value winner best_move line +#recorded"};
constexpr ColumnSet mistake_columns{
    "source #game #move #empties colour player played best_move #cost #theoretical change decisive"};

std::string_view colour_name(Colour colour) { return colour == Colour::black ? "black" : "white"; }
std::string_view result_name(int value) { return value > 0 ? "win" : value < 0 ? "loss" : "draw"; }

void write_game_row(RowWriter cell, const TableLayout& layout, std::string_view source_name, const Game& game,
                    const Solving& solving, bool wants_only_winner) {
  enum Column : std::size_t {
    source,
    number,
    black,
    white,
    empties,
    to_move,
    theoretical,
    value,
    winner,
    best_move,
    line
  };
  const EndgameStep step = endgame_of(game, solving.empties()).front();
  Solver& solver = solving.solver();
  Solution solution;
  if (wants_only_winner) {
    const OutcomeSolution quick = solver.solve_outcome(step.position);
    solution = {static_cast<int>(quick.outcome), quick.best_move};
  } else {
    solution = layout.has(best_move) ? solver.solve(step.position) : Solution{solver.value(step.position), {}};
  }
  cell.row([&](std::size_t column) {
    switch (column) {
      case source: return cell.text(source_name);
      case number: return cell.number(game.record.number);
      case black: return cell.text(game.record[Field::black]);
      case white: return cell.text(game.record[Field::white]);
      case empties: return cell.number(step.position.empties());
      case to_move: return cell.text(step.position.is_over() ? "" : colour_name(step.mover));
      case theoretical: return wants_only_winner ? cell.unknown() : cell.number(step.black_score(solution.value));
      case value:
        return wants_only_winner || (step.position.is_over() && game.verdict.moves > 0) ? cell.unknown()
                                                                                        : cell.number(solution.value);
      case winner: return cell.text(to_string(winner_by(step.for_black(solution.value))));
      case best_move: return cell.text(solution.best_move ? to_string(*solution.best_move) : "");
      case line: {
        std::string moves;
        for (const Square move : wants_only_winner ? std::vector<Square>{} : solver.perfect_line(step.position))
          moves += move.is_pass() ? "" : to_string(move);
        return cell.text(moves);
      }
      default: return game.record.theoretical.is_known() ? cell.number(game.record.theoretical.score) : cell.unknown();
    }
  });
}

void write_mistake_rows(RowWriter cell, std::string_view source_name, const Game& game, const Solving& solving) {
  enum Column : std::size_t {
    source,
    number,
    move,
    empties,
    colour,
    player,
    played,
    best_move,
    cost,
    theoretical,
    change
  };
  const std::vector<EndgameStep> steps = endgame_of(game, solving.empties());
  const std::vector<int> values = values_of(steps, solving.solver());
  const auto changes_result = [&](std::size_t i) {
    return result_name(values[i]) != result_name(played_value(steps, values, i));
  };
  std::size_t last_change = steps.size();
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) last_change = changes_result(i) ? i : last_change;

  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    const EndgameStep& step = steps[i];
    const int worth = played_value(steps, values, i);
    cell.row([&](std::size_t column) {
      switch (column) {
        case source: return cell.text(source_name);
        case number: return cell.number(game.record.number);
        case move: return cell.number(step.number);
        case empties: return cell.number(step.position.empties());
        case colour: return cell.text(colour_name(step.mover));
        case player: return cell.text(game.record[step.mover == Colour::black ? Field::black : Field::white]);
        case played: return cell.text(to_string(step.played.value_or(Square::pass())));
        case best_move:
          return cell.text(
              to_string((worth == values[i] ? step.played : solving.solver().solve(step.position).best_move)
                            .value_or(Square::pass())));
        case cost: return cell.number(values[i] - worth);
        case theoretical: return cell.number(step.black_score(worth));
        case change:
          return cell.text(changes_result(i) ? fmt::format("{} to {}", result_name(values[i]), result_name(worth))
                                             : "");
        default: return cell.truth(i == last_change);
      }
    });
  }
}

class SolveCommand : public GameCommand {
  void describe_own(Options& options) override {
    solving_.describe(options);
    options.flag(
        "--mistakes",
        "A row for each endgame move instead: what it cost, the better move, and whether it changed the result.",
        lists_mistakes_);
    options.flag("--wld", "Only find who wins, which is several times quicker.", wants_only_winner_);
    table_.describe(options);
  }

  Exit run() override {
    if (lists_mistakes_ && wants_only_winner_)
      throw UsageError("--mistakes needs exact values, so it does not go with --wld");
    Output output(output_path);
    const TableLayout layout(table_, lists_mistakes_ ? mistake_columns : game_columns, output);
    pipeline.games_per_task = 1;
    print_table(layout, output, [&](const Games& games, Buffer& out, FindingList& found) {
      for (const Game game : games) {
        if (!Solving::accepts(games, game, solving_.empties(), found)) continue;
        lists_mistakes_
            ? write_mistake_rows({layout, out}, games.source().name, game, solving_)
            : write_game_row({layout, out}, layout, games.source().name, game, solving_, wants_only_winner_);
      }
    });
    return exit_code();
  }

  Solving solving_;
  bool lists_mistakes_ = false;
  bool wants_only_winner_ = false;
  TableOptions table_;
};

}  // namespace
}  // namespace flipbook::cli::solve_rows

constinit const flipbook::cli::CommandInfo flipbook::cli::solve_command{
    "solve",
    "Perfect play in the endgame",
    "Solves each 8x8 game from where 24 squares are empty, and each bare position as it stands. Prints source, game, "
    "black, white, empties, to_move, theoretical (Black's score under perfect play), value (the final disc difference "
    "for the side to move), winner, best_move and line; on request, recorded. A game that ends sooner takes its final "
    "score.\n"
    "With --mistakes: source, game, move, empties, colour, player, played, best_move, cost (in disc difference), "
    "theoretical (after the move), change (such as 'win to loss') and decisive (the last move that changed the "
    "result).",
    "flipbook solve samples/club.pgn --empties 18\nWho should have won, and by how much?\n"
    "flipbook solve samples/club.pgn --game 1 --empties 14 --mistakes\nFind the move that lost the game.\n"
    "flipbook solve samples/puzzles.obf\nSolve positions.",
    make_command<solve_rows::SolveCommand>,
};
