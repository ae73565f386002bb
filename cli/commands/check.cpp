#include "formats/jobs/check.h"
#include "cli/session/game_command.h"
#include "formats/jobs/table_file.h"
#include "formats/reports/finding_text.h"

namespace flipbook::cli {
namespace {

class CheckCommand : public GameCommand {
  void describe_own(Options& options) override {
    describe_checking(options, check_);
    describe_table(options, table_, {"text"});
  }

  Exit run(Session& session) override {
    Job& job = session.job;
    TableOptions table = session.to_output(table_);
    table.settle();
    std::optional<TableFile<PlacedFinding>> rows;
    std::unique_ptr<Output> text;
    if ((table.format.empty() && table.columns.empty()) || table.format == "text" || session.settings.is_quiet) {
      session.printer.print_findings_to(*(text = job.open_output(table.path)));
      if (text->is_terminal()) session.explain();
    } else {
      session.printer.print_findings_to(*rows.emplace(job, finding_columns(), table));
    }
    check_games(job, check_);
    session.printer.finish();
    if (rows) rows->finish();
    if (job.tally().games() > 0 || !job.has_failed())
      session.printer.write(summary_of(job.tally(), rows ? Palette{} : session.printer.palette()));
    if (text) job.commit(*text);
    return session.exit_code();
  }

  CheckOptions check_;
  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo check_command{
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
