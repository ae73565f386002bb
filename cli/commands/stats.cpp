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
    const auto limits = [this]() -> MoveTree::Limits& {
      return stats_.tree_limits ? *stats_.tree_limits : stats_.tree_limits.emplace();
    };
    options.add("--depth", "N",
                "Follow the tree for N moves, as an opening book. Each row then has its line and depth.",
                [limits](const std::string& text) { limits().depth = static_cast<int>(parse_number(text, 1, 60)); });
    options.add("--min-games", "N", "Leave out of the tree each move that fewer games played, and all that follows it.",
                [limits](const std::string& text) {
                  limits().fewest_games = parse_number(text, 1, std::numeric_limits<std::int64_t>::max());
                });
    options.flag("--merge", "Add up the files that 'stats --format jsonl' printed, instead of reading games.",
                 stats_.merges);
    describe_table(options, stats_.table, {"html"});
  }

  Exit run(Session& session) override {
    if (tree_moves_) {
      Printer printer = printer_of_options();
      const GivenLine line = read_line_of_play(*tree_moves_, "--tree", printer);
      stats_.tree = line.board;
      stats_.tree_moves = line.transcript;
    }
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
    "flipbook stats samples/club.pgn --tree f5 --depth 4 --min-games 5\nMake an opening book.\n"
    "flipbook stats samples/club.pgn -o report.html\nMake a page.",
    make_command<StatsCommand>,
};

}  // namespace flipbook::cli
