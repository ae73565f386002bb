#include "formats/jobs/stats.h"
#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class StatsCommand : public GameCommand {
  void describe_own(Options& options) override {
    options.pick("--by", "GROUP", "What the rows are; summary by default.",
                 {grouping_names.begin(), grouping_names.end() - 1},
                 [this](std::size_t index) { stats_.grouping = static_cast<Grouping>(index); });
    options.add("--tree", "MOVES",
                "List the moves played from this position, in any move order and orientation. '' is the start.",
                [this](const std::string& moves) { tree_moves_ = moves; });
    options.flag("--merge", "Add up the files that 'stats --format jsonl' printed, instead of reading games.",
                 stats_.merges);
    describe_table(options, stats_.table, {"html"});
  }

  Exit run(Session& session) override {
    if (tree_moves_) stats_.tree = board_after_moves(*tree_moves_, "--tree");
    stats_.table = session.to_output(stats_.table);
    stats_.openings = session.settings.openings.get();
    write_statistics(session.job, stats_);
    return session.exit_code();
  }

  StatsOptions stats_;
  std::optional<std::string> tree_moves_;
};

}  // namespace

extern constinit const CommandInfo stats_command{
    "stats",
    "Summarise an archive: results, players, events, openings",
    "--by player goes by points, then by discs; 'standings' has the tie-break of a tournament. With --player, --tree "
    "and --by opening add that player's results as Black and as White.\n"
    "A game that was not played to its end "
    "counts by its recorded result, and in a win rate a draw counts half. An output named .html is one page with all "
    "the tables and charts.",
    "flipbook stats samples/club.pgn\nSum up.\n"
    "flipbook stats samples/club.pgn --event spring --by player\nCount each player's results by colour.\n"
    "flipbook stats samples/club.pgn --tree f5d6\nSee what is played next, and how it fares.\n"
    "flipbook stats samples/club.pgn -o report.html\nMake a page.",
    make_command<StatsCommand>,
};

}  // namespace flipbook::cli
