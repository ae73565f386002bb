#include "formats/jobs/score.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class ScoreCommand : public GameCommand {
  void describe_own(Options& options) override { describe_table(options, table_); }

  Exit run(Session& session) override {
    score_games(session.job, session.to_output(table_), session.settings.openings.get());
    return session.exit_code();
  }

  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo score_command{
    "score",
    "One row for each game: status, passes, disc counts, score",
    "Prints source, game, event, date, black, white, status, moves, passes, black_discs, white_discs, empties, "
    "black_score, white_score and winner. On request: transcript, recorded, round, opening, theoretical, board, "
    "margin, ending, size, site, year, length, comment, black_rating, white_rating, fault (the code of what gave the "
    "game its status), fault_move, line (where it starts in its file) and index (counted from 0 over the whole input, "
    "so it is the row of an array).\n"
    "The discs are what is on the board; the score gives the empty squares to the winner. If a game did not reach its "
    "end, its score and winner come from its record. For an illegal game, the counts are those before the faulty move.",
    "flipbook score samples/games.txt\nScore every game.\n"
    "flipbook score samples/club.pgn --columns black,white,margin,opening\nPick the columns.\n"
    "tail -f games.txt | flipbook score --format jsonl\nScore games as they are played.",
    make_command<ScoreCommand>,
};

}  // namespace flipbook::cli
