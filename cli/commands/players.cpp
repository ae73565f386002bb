#include "formats/jobs/players.h"

#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class PlayersCommand : public GameCommand {
  void describe_own(Options& options) override {
    options.flag("--suggestions", "Only the names that have a same_as.", only_suggestions_);
    describe_table(options, table_);
  }

  Exit run(Session& session) override {
    list_players(session.job, session.to_output(table_), only_suggestions_);
    return session.exit_code();
  }

  bool only_suggestions_ = false;
  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo players_command{
    "players",
    "List the names, and find the spellings of one person",
    "Prints player, games, first_year, last_year and same_as: the name that this one probably stands for. Names may "
    "differ in order, "
    "case, accents, initials, transliteration or a rare slip, or be cut at 19 characters. Two who played each other "
    "are never joined, and "
    "a short form that fits two people is left alone.\n"
    "These are suggestions. Look them over, and give the table to 'edit --rename'.",
    "flipbook players samples/club.pgn\nList the players.\n"
    "flipbook players samples/tournament --suggestions -o names.csv\nSave the suggestions, to correct in a "
    "spreadsheet.",
    make_command<PlayersCommand>,
};

}  // namespace flipbook::cli
