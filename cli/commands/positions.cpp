#include "formats/jobs/positions.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class PositionsCommand : public GameCommand {
  void describe_own(Options& options) override {
    options.add("--empties", "LIST", "Only positions with this many empty squares: 24, or 10-20.",
                [this](const std::string& list) { positions_.empties.add(list); });
    options.flag("--canonical", "Turn each position to the one of its eight images that stands for them all.",
                 is_canonical_);
    options.flag("--symmetries", "Give all eight images of each position.", gives_all_images_);
    options.flag("--unique", "Give each position once, as it first comes; with --canonical, once in any orientation.",
                 positions_.is_unique);
    describe_table(options, positions_.table, {"obf", "npy"});
    options.choice("--to", "NAME", "The same as --format, for the two that are no tables.", {"obf", "npy"},
                   positions_.table.format);
  }

  Exit run(Session& session) override {
    using Images = PositionOptions::Images;
    if (is_canonical_ && gives_all_images_)
      throw UsageError("--canonical gives one image and --symmetries eight; give one of them");
    positions_.images = is_canonical_ ? Images::canonical : gives_all_images_ ? Images::all : Images::own;
    positions_.table = session.to_output(positions_.table);
    write_positions(session.job, positions_);
    return session.exit_code();
  }

  PositionOptions positions_;
  bool is_canonical_ = false;
  bool gives_all_images_ = false;
};

}  // namespace

extern constinit const CommandInfo positions_command{
    "positions",
    "One row for each position, for training and analysis",
    "Gives the position before each move of each legal 8x8 game: source, game, move, board (64 of X, O and -, from "
    "a1), to_move, played, legal_moves, empties and margin (the game's final one, for the side to move); on request, "
    "black_margin.\n"
    "An .npy file is a structured array of black, white and legal_moves (bitboards with a1 as bit 0), game (counted "
    "over the whole file), to_move (0 for Black), played (0 to 63), empties and margin (-128 if unknown).",
    "flipbook positions samples/games.txt --empties 20\nOne position from each game.\n"
    "flipbook positions samples/club.pgn --canonical --unique -o train.npy\nTraining data for numpy.load.",
    make_command<PositionsCommand>,
};

}  // namespace flipbook::cli
