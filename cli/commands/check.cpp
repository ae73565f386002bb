#include <fmt/format.h>

#include "cli/check/tournament.h"
#include "cli/pipeline/game_command.h"
#include "cli/solving.h"

namespace flipbook::cli {
namespace {

std::string summary_of(const Tally& tally, Palette palette) {
  std::string statuses;
  for (std::size_t status = 0; status < status_names.size(); ++status) {
    if (tally.by_status[status] > 0)
      statuses += fmt::format("{}{} {}", statuses.empty() ? ": " : ", ", tally.by_status[status], status_names[status]);
  }
  const std::string verdict = fmt::format("{}, {}", counted(tally.errors, "error"), counted(tally.warnings, "warning"));
  return fmt::format("{}{}; {}, {}; {}\n", counted(tally.games(), "game"), statuses, counted(tally.moves, "move"),
                     counted(tally.passes, "pass", "es"),
                     tally.errors > 0     ? palette.red(verdict)
                     : tally.warnings > 0 ? palette.yellow(verdict)
                                          : palette.green(verdict));
}

class CheckCommand : public GameCommand {
  class CheckTask : public GameTask {
   public:
    explicit CheckTask(CheckCommand& command) : command_(command) {}

    void work(const Games& games, FindingList& found) override {
      if (!command_.checks_theoretical_ && !command_.checks_tournament_) return;
      for (const Game game : games) {
        if (command_.checks_theoretical_) command_.check_theoretical(games, game, found);
        if (command_.checks_tournament_) entries_.push_back(Tournament::entry_for(games, game));
      }
    }
    void deliver(bool /*is_more_imminent*/) override { command_.tournament_.add(std::exchange(entries_, {})); }

   private:
    CheckCommand& command_;
    std::vector<Tournament::Entry> entries_;
  };

  void describe_own(Options& options) override {
    options.flag("--tournament",
                 "Also compare the games: one entered twice, two sheets of one game that differ, a player twice in a "
                 "round, a name in two spellings.",
                 checks_tournament_);
    options.flag("--theoretical", "Also solve each game that records a theoretical score, and compare.",
                 checks_theoretical_);
    solving_.describe(options, false);
    table_.describe(options, {"text"});
  }

  void check_theoretical(const Games& games, const Game& game, FindingList& found) const {
    const Theoretical recorded = game.record.theoretical;
    const int empties = recorded.empties != 0 ? recorded.empties : Solving::usual_empties;
    if (!recorded.is_known()) return;
    if (empties > Solver::max_empties) {
      return found.add(games, game,
                       {Fault::unsolvable, Severity::error,
                        fmt::format("the theoretical score is for {} empty squares, and the solver takes at most {}",
                                    empties, Solver::max_empties)});
    }
    if (!Solving::accepts(games, game, empties, found)) return;
    const int score = theoretical_of(game, empties, solving_.solver()).score;
    if (score == recorded.score) return;
    found.add(
        games, game,
        {Fault::theoretical_mismatch, Severity::error,
         fmt::format("the theoretical score is recorded as {}, but perfect play from {} empty squares gives Black {}",
                     recorded.score, empties, score)});
  }

  Exit run() override {
    Output output(output_path);
    if (table_.format.empty() && is_one_of(extension_of(output_path), {"tsv", "csv", "jsonl"}))
      table_.format = extension_of(output_path);
    const bool is_text = (table_.format.empty() && table_.columns.empty()) || table_.format == "text" || is_quiet;
    const TableLayout layout(table_, finding_columns, output);
    Table table(layout, output, has_colour(output));
    findings.style = {.explains = output.is_terminal(), .shows_unfinished = true, .table = is_text ? nullptr : &layout};
    findings.write = [&](std::string_view text) {
      is_text ? output.write(text) : table.add(text, layout.style == TableStyle::table);
    };
    style_findings(output.is_terminal());
    pipeline.games_per_task = checks_theoretical_ ? 1 : 0;
    process([&] { return std::make_unique<CheckTask>(*this); });

    FindingList found(findings.style);
    tournament_.check([&](const PlacedFinding& where, const Finding& finding) {
      found.add(where, finding);
      findings.print(found);
    });
    if (!is_text) table.finish();
    if (findings.tally().games() > 0 || exit_code() != Exit::failed) {
      is_text ? output.write(summary_of(findings.tally(), findings.style.palette))
              : write_error_stream(summary_of(findings.tally(), {}));
    }
    commit(output);
    return exit_code();
  }

  bool checks_tournament_ = false;
  bool checks_theoretical_ = false;
  Solving solving_;
  TableOptions table_;
  Tournament tournament_;
};

}  // namespace

constinit const CommandInfo check_command{
    "check",
    "Replay every game and report what is wrong with it",
    "Prints a finding for each fault, in the compilers' form, and then a summary. On a terminal, or with --explain, a "
    "finding shows the source line, the board, the legal moves and the likeliest correction. -q prints the summary "
    "alone.\n"
    "As a table, a finding has source, game, line, column, severity, code, move, square and message, and the summary "
    "goes to standard error.",
    "flipbook check samples/faulty.txt\nList the faults.\n"
    "flipbook check --tournament samples/tournament\nCheck a folder of score sheets, each one and all together.\n"
    "flipbook check -q --strict samples/games.txt\nOnly sum up, and fail on an unfinished game too.",
    make_command<CheckCommand>,
};

}  // namespace flipbook::cli
