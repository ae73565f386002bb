#include "formats/jobs/convert.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class ConvertCommand : public GameCommand {
  void describe_own(Options& options) override { describe_converting(options, convert_); }

  Exit run(Session& session) override {
    convert_.output = session.to_output(convert_.output);
    convert_games(session.job, convert_);
    return session.exit_code();
  }

  ConvertOptions convert_;
};

}  // namespace

extern constinit const CommandInfo convert_command{
    "convert",
    "Write the games in another format",
    "Games that are illegal or malformed are reported and left out. One whose result differs from its board is "
    "reported and written as recorded, except in WTHOR, which has the board's score. Whatever the format cannot hold "
    "is summed up on standard error.\n"
    "WTHOR comes with two names files, which are extended if they are there already. Written to a directory, it has a "
    "file for each year.",
    "flipbook convert samples/club.pgn -o club.ggf\nThe extension picks the format.\n"
    "flipbook convert samples/club.pgn --to wthor -o archive/\nMake WTH_YYYY.wtb, WTHOR.JOU and WTHOR.TRN.\n"
    "flipbook convert samples/server.ggf --lossless -o server.jsonl.gz\nLose nothing, and compress.",
    make_command<ConvertCommand>,
};

}  // namespace flipbook::cli
