#include "cli/pipeline/game_command.h"
#include "cli/stats/charts.h"
#include "formats/io/failure.h"
#include "formats/io/packing.h"

namespace flipbook::cli {
namespace {

class StatsCommand : public GameCommand {
  class StatsTask : public GameTask {
   public:
    StatsTask(Statistics own, Statistics& total) : own_(std::move(own)), total_(total) {}
    void work(const Games& games, FindingList& /*findings*/) override { own_.add(games.records(), games.verdicts()); }
    void finish() override { total_.add(own_); }

   private:
    Statistics own_;
    Statistics& total_;
  };

  void describe_own(Options& options) override {
    options.choice("--by", "GROUP", "What the rows are; summary by default.",
                   {grouping_names.begin(), grouping_names.end() - 1}, by_);
    options.add("--tree", "MOVES",
                "List the moves played from this position, in any move order and orientation. '' is the start.",
                [this](const std::string& moves) { tree_moves_ = moves; });
    options.flag("--merge", "Add up the files that 'stats --format jsonl' printed, instead of reading games.", merges_);
    table_.describe(options, {"html"});
  }

  std::vector<Grouping> asked_groupings(bool is_page) const {
    if (tree_moves_ && !by_.empty()) throw UsageError("--tree and --by are two different tables; give one");
    if (tree_moves_) return {Grouping::move};
    if (!by_.empty())
      return {static_cast<Grouping>(find_name("value", by_, {grouping_names.begin(), grouping_names.end()}))};
    if (!is_page) return {Grouping::summary};
    return {Grouping::summary, Grouping::player, Grouping::event, Grouping::year, Grouping::opening, Grouping::square};
  }

  void count(std::vector<Grouping> groupings, Statistics& total) {
    if (groupings[0] == Grouping::summary) groupings.insert(groupings.end(), {Grouping::margin, Grouping::length});
    const bool needs_openings = std::find(groupings.begin(), groupings.end(), Grouping::opening) != groupings.end();
    const Openings* openings = needs_openings ? &filters.openings() : nullptr;
    process(
        [&] { return std::make_unique<StatsTask>(Statistics(groupings, openings, tree_ ? &*tree_ : nullptr), total); });
  }

  std::vector<Grouping> merge(Statistics& total, bool is_page) {
    if (filters.any()) throw UsageError("--merge reads counts, not games; filter when the counts are made");
    std::vector<Grouping> found;
    for (const std::string& path :
         pipeline.input.paths.empty() ? std::vector<std::string>{"-"} : pipeline.input.paths) {
      for (const Grouping grouping : merge_report(path, total, tree_)) found.push_back(grouping);
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<Grouping> asked = asked_groupings(false);
    if (found.empty()) return asked;
    if (found.size() > 1 && !is_page)
      throw Failure("the files are tables by " + std::string(to_string(found[0])) + " and by " +
                    std::string(to_string(found[1])) + "; merge one kind at a time");
    if ((!by_.empty() || tree_moves_) && found != asked)
      throw Failure("the files are tables by " + std::string(to_string(found[0])));
    return found;
  }

  std::string_view opening_after(std::string_view move) {
    const auto square = parse_square(move);
    if (!tree_ || !square || !tree_->is_legal(*square, tree_->to_move())) return {};
    return filters.openings().name_of(tree_->position().after(*square));
  }

  void print(const Statistics& statistics, const Report& report, Output& output) const {
    const bool is_jsonl = TableLayout(TableOptions{table_.format}, {"key"}, output).style == TableStyle::jsonl;
    const std::string names = report.column_names(is_jsonl);
    TableLayout layout(table_, {names}, output);
    const Palette palette{has_colour(output)};
    const bool is_for_eyes = layout.style == TableStyle::table && layout.is_default;
    Buffer rows;
    if (report.grouping() == Grouping::summary && is_for_eyes)
      return output.write(terminal_summary(statistics, palette));
    if (report.grouping() == Grouping::summary && is_jsonl && layout.is_default) {
      write_summary_json(statistics, rows);
      return output.write(rows.view());
    }
    if (report.grouping() == Grouping::square && is_for_eyes) output.write(terminal_boards(report, palette));
    report.write_rows(layout, rows);
    const bool has_bars = is_for_eyes && report.grouping() != Grouping::square && report.grouping() != Grouping::player;
    const std::string shown = has_bars ? with_bars(report, rows.view(), layout) : std::string(rows.view());
    Table table(layout, output, palette.is_on);
    table.add(shown);
    table.finish();
  }

  /// Adds a last column, without a name, that shows each row's games as a bar.
  static std::string with_bars(const Report& report, std::string_view rows, TableLayout& layout) {
    layout.columns.push_back(0);
    layout.names.emplace_back();
    layout.are_numbers.push_back(false);
    double most = 1;
    for (const Report::Row& row : report.rows()) most = std::max(most, report.value(row, "games").value_or(0));
    std::string text;
    for (const Report::Row& row : report.rows())
      (text += take_until(rows, '\n')) += '\t' + terminal_bar(report.value(row, "games").value_or(0) / most, 16) + '\n';
    return text;
  }

  Exit run() override {
    const bool is_page =
        table_.format == "html" ||
        (table_.format.empty() && is_one_of(extension_of(without_compression(output_path)), {"html", "htm"}));
    std::vector<Grouping> groupings = asked_groupings(is_page);
    if (tree_moves_) tree_ = board_after_moves(*tree_moves_, "--tree");
    Output output(output_path);
    Statistics total({});
    total[Grouping::summary].row("");
    // A mistyped column is refused before the games are read.
    if (!merges_ && !is_page) TableLayout(table_, {Report(total, groupings[0]).column_names(false)}, output);
    merges_ ? void(groupings = merge(total, is_page)) : count(groupings, total);
    if (exit_code() == Exit::failed && findings.tally().games() == 0) return Exit::failed;

    std::vector<Report> reports;
    reports.reserve(groupings.size());
    for (const Grouping grouping : groupings)
      reports.emplace_back(total, grouping, [this](std::string_view column, std::string_view move) {
        return column == "opening" ? std::string(opening_after(move)) : tree_ ? tree_->text() : "";
      });
    Buffer page;
    is_page ? write_page(total, reports, page) : print(total, reports[0], output);
    output.write(page.view());
    commit(output);
    return exit_code();
  }

  std::string by_;
  std::optional<std::string> tree_moves_;
  std::optional<Board> tree_;
  bool merges_ = false;
  TableOptions table_;
};

}  // namespace

constinit const CommandInfo stats_command{
    "stats",
    "Summarise an archive: results, players, events, openings",
    "On one event, --by player is the standings: by points, then by discs. A game that was not played to its end "
    "counts by its recorded result, and in a win rate a draw counts half. An output named .html is one page with all "
    "the tables and charts.",
    "flipbook stats samples/club.pgn\nSum up.\n"
    "flipbook stats samples/club.pgn --event spring --by player\nPrint the standings.\n"
    "flipbook stats samples/club.pgn --tree f5d6\nSee what is played next, and how it fares.\n"
    "flipbook stats samples/club.pgn -o report.html\nMake a page.",
    make_command<StatsCommand>,
};

}  // namespace flipbook::cli
