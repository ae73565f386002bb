#include "cli/pipeline/game_output.h"
#include "cli/solving.h"

namespace flipbook::cli {
namespace {

/// A copy with the theoretical score, and with each endgame move's exact value as its evaluation if that is wanted.
const Record& solved_copy(const Game& game, const Solving& solving, bool wants_evaluations, Batch& scratch) {
  RecordBuilder builder(scratch);
  builder.start_from(game.record);
  if (wants_evaluations) {
    const std::vector<EndgameStep> steps = endgame_of(game, solving.empties());
    const std::vector<int> values = values_of(steps, solving.solver());
    int number = 0;
    for (std::size_t ply = 0; ply < game.record.moves.size(); ++ply) {
      if (game.record.moves[ply].is_pass() || ++number < steps[0].number) continue;
      const int value = played_value(steps, values, static_cast<std::size_t>(number - steps[0].number));
      builder.note(ply).evaluation = builder.keep(std::to_string(value) + ".00");
    }
  }
  builder.theoretical() = theoretical_of(game, solving.empties(), solving.solver());
  return builder.finish(game.record.text);
}

class ConvertCommand : public GameCommand {
  class ConvertTask : public GameTask {
   public:
    explicit ConvertTask(ConvertCommand& command) : command_(command) {}

    void work(const Games& games, FindingList& found) override {
      const Solving& solving = command_.solving_;
      for (const Game game : games) {
        const bool solves = command_.solves_ && Solving::accepts(games, game, solving.empties(), found);
        const Record& record =
            solves ? solved_copy(game, solving, command_.holds_evaluations_, written_.scratch) : game.record;
        if (const auto lost = command_.output_.write(games, {record, game.verdict}, written_, found))
          written_.losses.add(*lost);
      }
    }
    void deliver(bool /*is_more_imminent*/) override { command_.output_.deliver(written_); }

   private:
    ConvertCommand& command_;
    WrittenGames written_;
  };

  void describe_own(Options& options) override {
    output_.describe(options, "text");
    options.flag("--keep-invalid", "Write illegal games too, where the format can hold them.", output_.keeps_invalid);
    options.flag("--solve",
                 "Fill in the theoretical score. Where the format has evaluations, each endgame move's becomes its "
                 "exact value for its player.",
                 solves_);
    solving_.describe(options);
  }

  Exit run() override {
    holds_evaluations_ = output_.choose_format().holds.has(Aspect::evaluations);
    output_.open();
    pipeline.games_per_task = solves_ ? 1 : 0;
    process([&] { return std::make_unique<ConvertTask>(*this); });
    output_.finish();
    return exit_code();
  }

  GameOutput output_{*this};
  bool solves_ = false;
  bool holds_evaluations_ = false;
  Solving solving_;
};

}  // namespace

constinit const CommandInfo convert_command{
    "convert",
    "Write the games in another format",
    "Games that are illegal or malformed are reported and left out. One whose result differs from its board is "
    "reported and written as recorded. Whatever the format cannot hold is summed up on standard error.\n"
    "WTHOR comes with two names files, which are extended if they are there already. Written to a directory, it has a "
    "file for each year.",
    "flipbook convert samples/club.pgn -o club.ggf\nThe extension picks the format.\n"
    "flipbook convert samples/club.pgn --to wthor -o archive/\nMake WTH_YYYY.wtb, WTHOR.JOU and WTHOR.TRN.\n"
    "flipbook convert samples/server.ggf --lossless -o server.jsonl.gz\nLose nothing, and compress.",
    make_command<ConvertCommand>,
};

}  // namespace flipbook::cli
