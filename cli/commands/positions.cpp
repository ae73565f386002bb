#include "formats/jobs/positions.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class PositionsCommand : public GameCommand {
  void describe_own(Options& options) override {
    describe_positions(options, positions_);
    describe_table(options, positions_.table, {"obf", "npy"});
    options.choice("--to", "NAME", "The same as --format, for the two that are no tables.", {"obf", "npy"},
                   positions_.table.format);
  }

  Exit run(Session& session) override {
    positions_.table = session.to_output(positions_.table);
    write_positions(session.job, positions_);
    return session.exit_code();
  }

  PositionOptions positions_;
};

}  // namespace

extern constinit const CommandInfo positions_command{
    "positions",
    "One row for each position, for training and analysis",
    "Gives the position before each move of each legal 8x8 game: source, game, move, board (64 of X, O and -, from "
    "a1), to_move, played, legal_moves, empties and margin (the game's final one, for the side to move); on request, "
    "black_margin and index.\n"
    "An .npy file is a structured array of black, white and legal_moves (bitboards with a1 as bit 0), game (counted "
    "from 1 over the games that have rows), to_move (0 for Black), played (0 to 63, or 255 for none), empties, margin "
    "(-128 if unknown) and index. "
    "Join on index: it counts the games of the whole input from 0, here and in 'score' and 'solve'.",
    "flipbook positions samples/games.txt --empties 20\nOne position from each game.\n"
    "flipbook positions samples/club.pgn --canonical --unique -o train.npy\nTraining data for numpy.load.",
    make_command<PositionsCommand>,
};

}  // namespace flipbook::cli
