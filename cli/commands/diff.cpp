#include "formats/jobs/diff.h"

#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class DiffCommand : public GameCommand {
  std::string_view operand_name() const override { return "OLD NEW"; }
  void describe_own(Options& options) override {
    describe_table(options, table_, {"text"}, "text on a terminal, or tsv");
  }

  Exit run(Session& session) override {
    const bool do_they_differ = diff_collections(session.job, session.to_output(table_));
    if (session.job.has_failed()) return Exit::failed;
    return do_they_differ || (session.settings.is_strict && session.exit_code() != Exit::done) ? Exit::faulty_games
                                                                                               : Exit::done;
  }

  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo diff_command{
    "diff",
    "Compare two collections of games, in any formats",
    "Two records are one game only if nothing says that they are two: another event, day, round or player does. A "
    "player or an event that is renamed throughout is followed, and so is a corrected transcript. What one format "
    "cannot hold is no difference. The exit code is 1 if they differ, whether or not a game is faulty.\n"
    "As a table: change (added, removed or changed), old_source, old_game, new_source, new_game, field, old and new, "
    "with a row for "
    "each changed field. In the report, a renaming is one line with its count, and a changed transcript shows where it "
    "parts.",
    "flipbook diff samples/games.txt samples/faulty.txt --format text\nRead what has changed.\n"
    "flipbook convert samples/club.pgn --to sgf | flipbook diff samples/club.pgn -\nMake sure that a conversion "
    "changed nothing.",
    make_command<DiffCommand>,
};

}  // namespace flipbook::cli
