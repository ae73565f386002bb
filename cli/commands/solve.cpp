#include "formats/jobs/solve.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class SolveCommand : public GameCommand {
  void describe_own(Options& options) override {
    describe_solving(options, solving_);
    options.flag(
        "--mistakes",
        "A row for each endgame move instead: what it cost, the better move, and whether it changed the result.",
        lists_mistakes_);
    options.flag("--wld", "Only find who wins, which is several times quicker.", wants_only_winner_);
    describe_table(options, table_, {"npy"});
  }

  Exit run(Session& session) override {
    if (lists_mistakes_ && wants_only_winner_)
      throw UsageError("--mistakes needs exact values, so it does not go with --wld");
    lists_mistakes_ ? list_mistakes(session.job, solving_, session.to_output(table_))
                    : solve_games(session.job, solving_, wants_only_winner_, session.to_output(table_));
    return session.exit_code();
  }

  Solving solving_;
  bool lists_mistakes_ = false;
  bool wants_only_winner_ = false;
  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo solve_command{
    "solve",
    "Perfect play in the endgame",
    "Solves each 8x8 game from where 24 squares are empty, and each bare position as it stands. Prints source, game, "
    "black, white, empties, to_move, theoretical (Black's score under perfect play), value (the final disc difference "
    "for the side to move), winner, best_move and line; on request, recorded and index. A game that ends sooner takes "
    "its final "
    "score.\n"
    "An .npy file has the fields of 'positions', and then value and best_move. So what 'positions' wrote comes back "
    "row for row, with its labels. A position that cannot be solved has the value -128, and 255 stands for no move. "
    "With --wld, outcome (1, 0 or -1) takes the place of value.\n"
    "With --mistakes: source, game, move, empties, colour, player, played, best_move, cost (in disc difference), "
    "theoretical (after the move), change (such as 'win to loss') and decisive (the last move that changed the "
    "result).",
    "flipbook solve samples/club.pgn --empties 18\nWho should have won, and by how much?\n"
    "flipbook solve samples/club.pgn --game 1 --empties 14 --mistakes\nFind the move that lost the game.\n"
    "flipbook solve samples/puzzles.obf\nSolve positions.",
    make_command<SolveCommand>,
};

}  // namespace flipbook::cli
