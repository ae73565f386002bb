#include "formats/jobs/generate.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class GenerateCommand : public GameCommand {
  void describe_own(Options& options) override {
    describe_generating(options, generate_);
    describe_writing(options, output_, text_format);
  }

  std::string_view operand_name() const override { return "COUNT [FILE...]"; }
  bool needs_input() const override { return false; }

  void take_own_operands(std::vector<std::string>& operands) override {
    if (operands.empty()) throw UsageError("say how many games, as in 'flipbook generate 100'");
    generate_.count = static_cast<std::uint64_t>(parse_number(operands[0], 0, GenerateOptions::most_games));
    operands.erase(operands.begin());
  }

  Exit run(Session& session) override {
    generate_games(session.job, generate_, session.to_output(output_));
    return session.exit_code();
  }

  GenerateOptions generate_;
  WriteOptions output_;
};

}  // namespace

extern constinit const CommandInfo generate_command{
    "generate",
    "Play random games",
    "Writes COUNT games in which each move is drawn evenly from the legal ones. With files or --moves, it writes COUNT "
    "games that go on from each legal game there, and the filters choose among those; otherwise they choose among the "
    "random games.\n"
    "A seed gives the same games on any processor and with any number of threads. A larger COUNT or --length only adds "
    "to them.",
    "flipbook generate 3 --seed 7\nPrint three games.\n"
    "flipbook generate 100000 --to npy-tokens -o train.npy\nMake training data with OthelloGPT's tokens.\n"
    "flipbook generate 5 -m f5d6c3 --length 20\nGo on from an opening, as far as move 20.",
    make_command<GenerateCommand>,
};

}  // namespace flipbook::cli
