#include "formats/jobs/standings.h"

#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class StandingsCommand : public GameCommand {
  bool lacks_input() const override { return standings_.results_path.empty() && GameCommand::lacks_input(); }

  void describe_own(Options& options) override {
    describe_results(options, standings_.results_path, "They count, and the games fill in what they leave open.");
    describe_standing_rules(options, standings_.rules);
    options.flag("--crosstable",
                 "Add a column for each round: 4B+39 is a win with 39 discs, as Black, against the player of row 4.",
                 standings_.is_crosstable);
    options.text("--title", "TEXT", "The heading of a page or a pdf; by default the event.", standings_.pages.heading);
    describe_paper(options, standings_.pages.paper);
    describe_table(options, standings_.table, {"html", "pdf"});
  }

  Exit run(Session& session) override {
    if (!session.settings.has_input && !standings_.results_path.empty()) session.job.options().input.paths.clear();
    standings_.table = session.to_output(standings_.table);
    write_standings(session.job, standings_);
    return session.exit_code();
  }

  StandingsOptions standings_;
};

}  // namespace

extern constinit const CommandInfo standings_command{
    "standings",
    "Rank a tournament's players by its own rule, and name its champion",
    "Takes games, a results list, or both. Prints rank, player, id, games, wins, draws, losses, points, discs, bq and "
    "place; on request, country. The order is points, then the tie-break that the list states or that gives its order; "
    "if none does, the list's own ranking stands. Without a list, it is the Brightwell quotient and then discs. "
    "--round 1-7 gives the standings after round 7. Finals do not count for rank, and place is the rank after them.\n"
    "If the discs of a game are not known, its players have no total, and share their rank with all who have their "
    "points. An "
    "output named .html or .pdf has both the standings and the crosstable.",
    "flipbook standings samples/tournament/results.ELO\nRank the players of a results file.\n"
    "flipbook standings samples/club.pgn --event spring --round 1-3 --crosstable\nThe crosstable after three rounds, "
    "from the games.\n"
    "flipbook standings samples/tournament/results.ELO -o standings.html\nMake a page.",
    make_command<StandingsCommand>,
};

}  // namespace flipbook::cli
