#include <fmt/format.h>

#include "cli/session/game_command.h"
#include "formats/jobs/repair.h"
#include "formats/packing/output_kind.h"

namespace flipbook::cli {
namespace {

class RepairCommand : public GameCommand {
  void describe_own(Options& options) override {
    options.number("--max", "The most suggestions for a game; 5 by default.", 1, 1000, repair_.search.most_suggestions);
    options.number("--budget",
                   fmt::format("The most moves to try for a game; {} by default.", RepairOptions::default_budget), 1,
                   10'000'000'000, repair_.search.budget);
    options.flag("--apply",
                 "Write all the games to -o, corrected where one suggestion is clearly the best. The comment notes "
                 "each correction.",
                 applies_);
    describe_results(options, repair_.results_path, "They count in the place of the games' own results.");
    options.pick("--assume", "READING", "Why recorded winners are not the board's, for every game that it fits.",
                 {"score-reversed", "players-swapped", "loss-on-time"}, [this](std::size_t index) {
                   using enum ResultReading;
                   repair_.search.assumed = std::array{score_reversed, players_swapped, loss_on_time}.at(index);
                 });
    describe_writing(options, writing_, jsonl_format);
    describe_table(options, table_, {"text"});
  }

  Exit run(Session& session) override {
    Job& job = session.job;
    TableOptions report = session.to_output(table_);
    const bool games_take_stdout = applies_ && (report.path.empty() || report.path == "-");
    if (applies_) {
      repair_.output = session.to_output(writing_);
      report.path.clear();
    } else if (format_of_path(report.path) != nullptr &&
               !is_one_of(kind_of_name(report.path), {"txt", "csv", "jsonl"})) {
      throw UsageError("-o takes the suggestions; add --apply to write the corrected games there");
    }
    report.settle();
    const bool is_text = (report.format.empty() && report.columns.empty()) || report.format == "text";
    if (!is_text && games_take_stdout)
      throw UsageError("the games and the table cannot both go to standard output; give -o FILE");
    const std::unique_ptr<Output> text = is_text && !games_take_stdout ? job.open_output(report.path) : nullptr;
    if (text) session.printer.print_findings_to(*text);
    if (!is_text) repair_.table = report;
    session.printer.show_every_warning();
    repair_.palette = session.printer.palette();

    const RepairSummary summary = repair_games(job, repair_);
    session.printer.write(fmt::format("{}: {} in need of repair, {} {}\n", counted(job.tally().games(), "game"),
                                      summary.faulty, summary.clear,
                                      applies_ ? "corrected" : "with a clear correction"));
    if (text) job.commit(*text);
    const bool is_all_mended = applies_ && summary.errors_left == 0 && job.tally().errors > 0;
    return session.exit_code() == Exit::faulty_games && is_all_mended ? Exit::done : session.exit_code();
  }

  RepairJobOptions repair_;
  bool applies_ = false;
  WriteOptions writing_;
  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo repair_command{
    "repair",
    "Find the smallest corrections that make a faulty transcript a legal game",
    "Prints ranked suggestions for each faulty 8x8 game, in plain words. It knows the slips that people make: moves "
    "exchanged, left out, doubled or on a neighbouring square, numbers skipped or misread, a sheet turned, a result "
    "miscounted. As a table, a suggestion has source, game, rank, edits, transcript, black_discs, white_discs, clear, "
    "equally_good, likelihood and out_of_budget.\n"
    "--apply changes a game only if one suggestion is clearly the best, and never decides who won: that takes "
    "--results or --assume. The exit code is then 0 if no error is left.",
    "flipbook repair samples/faulty.txt\nSee what to change.\n"
    "flipbook repair samples/tournament --results samples/tournament/results.ELO --apply -o mended.pgn\nCorrect what "
    "is clear, and note each correction.",
    make_command<RepairCommand>,
};

}  // namespace flipbook::cli
