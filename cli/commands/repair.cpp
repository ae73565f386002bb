#include <fmt/format.h>

#include "cli/pipeline/game_output.h"
#include "core/analysis/correction.h"
#include "core/replay/replay.h"

namespace flipbook::cli::repairing {
namespace {

constexpr ColumnSet suggestion_columns{
    "source #game #rank edits transcript #black_discs #white_discs clear #equally_good #likelihood out_of_budget"};

std::string moves_text(const Suggestion& suggestion) {
  std::string text;
  for (const Square move : suggestion.moves) text += to_string(move);
  return text;
}

void write_rows(RowWriter cell, std::string_view source_name, const Game& game, const Repair& repair) {
  enum Column : std::size_t {
    source,
    number,
    rank,
    edits,
    transcript,
    black_discs,
    white_discs,
    clear,
    equally_good,
    likelihood
  };
  for (std::size_t i = 0; i < repair.suggestions.size(); ++i) {
    const Suggestion& suggestion = repair.suggestions[i];
    cell.row([&](std::size_t column) {
      switch (column) {
        case source: return cell.text(source_name);
        case number: return cell.number(game.record.number);
        case rank: return cell.number(i + 1);
        case edits: return cell.texts(suggestion.edits);
        case transcript: return cell.text(moves_text(suggestion));
        case black_discs: return cell.number(suggestion.discs.black);
        case white_discs: return cell.number(suggestion.discs.white);
        case clear: return cell.truth(repair.clear && i == 0);
        case equally_good: return cell.number(repair.equally_good);
        case likelihood: return cell.ratio(suggestion.share, 1, 3);
        default: return cell.truth(repair.out_of_budget);
      }
    });
  }
}

std::string suggestions_text(const Repair& repair, Palette palette) {
  std::string text;
  for (std::size_t i = 0; i < repair.suggestions.size(); ++i) {
    const Suggestion& suggestion = repair.suggestions[i];
    const double percent = std::clamp(100 * suggestion.share, 0.0, 99.0);
    if (repair.clear && percent < 1) break;
    text += fmt::format("  {}. {} (ends {}; {}% likely)\n", i + 1,
                        i == 0 ? palette.bold(describe(suggestion)) : describe(suggestion), to_string(suggestion.discs),
                        percent < 1 ? "under 1" : fmt::format("{:.0f}", percent));
  }
  return text;
}

std::string conclusion_text(const Repair& repair, bool applies, Palette palette) {
  const std::string_view budget =
      repair.out_of_budget ? "; the search ran out of steps, and --budget gives it more" : "";
  if (repair.suggestions.empty()) return fmt::format("  no correction was found{}\n", budget);
  if (repair.clear) return "  " + palette.green(applies ? "corrected as in 1" : "1 is clearly the best") + '\n';
  const std::string doubt = repair.equally_good > 1
                                ? fmt::format("{} corrections are about equally good", repair.equally_good)
                                : "1 is the likeliest, but not clearly the best";
  return fmt::format("  {}{}{}\n", palette.yellow(doubt), applies ? ", so nothing is changed" : "", budget);
}

class RepairCommand : public GameCommand {
  class RepairTask : public GameTask {
   public:
    explicit RepairTask(RepairCommand& command) : command_(command) {}

    void work(const Games& games, FindingList& found) override {
      for (const Game game : games) {
        const bool is_searched = needs_repair(game) && why_beyond_repair(game).empty();
        const Repair repair = is_searched ? repair_game(game, command_.search_, command_.pipeline.scoring) : Repair{};
        if (needs_repair(game)) report(games, game, repair, found);
        if (command_.applies_) write(games, game, repair, found);
      }
    }

    void deliver(bool /*is_more_imminent*/) override {
      if (command_.table_) command_.table_->add(rows_.view());
      rows_.clear();
      if (command_.applies_) command_.output_.deliver(written_);
    }

    void finish() override {
      command_.faulty_ += faulty_;
      command_.clear_ += clear_;
      command_.errors_left_ += errors_left_;
    }

   private:
    void report(const Games& games, const Game& game, const Repair& repair, FindingList& found) {
      const Palette palette = command_.findings.style.palette;
      ++faulty_;
      clear_ += repair.clear ? 1 : 0;
      errors_left_ += game.verdict.has_error() && !repair.clear ? 1 : 0;
      if (command_.layout_) return write_rows({*command_.layout_, rows_}, games.source().name, game, repair);
      if (command_.is_quiet) return;
      const std::string_view obstacle = why_beyond_repair(game);
      found.add_text(game, obstacle.empty()
                               ? suggestions_text(repair, palette) + conclusion_text(repair, command_.applies_, palette)
                               : fmt::format("  {}\n", obstacle));
    }

    void write(const Games& games, const Game& game, const Repair& repair, FindingList& found) {
      RecordBuilder builder(written_.scratch);
      const Record& record = repair.clear ? corrected(game.record, repair.suggestions[0], builder) : game.record;
      const Verdict verdict = &record == &game.record ? game.verdict : replay_plainly(record).verdict;
      if (const auto lost = command_.output_.write(games, {record, verdict}, written_, found))
        written_.losses.add(*lost);
    }

    RepairCommand& command_;
    Buffer rows_;
    WrittenGames written_;
    std::uint64_t faulty_ = 0;
    std::uint64_t clear_ = 0;
    std::uint64_t errors_left_ = 0;
  };

  void describe_own(Options& options) override {
    options.number("--max", "The most suggestions for a game; 5 by default.", 1, 1000, search_.most_suggestions);
    options.number("--budget",
                   fmt::format("The most moves to try for a game; {} by default.", RepairOptions::default_budget), 1,
                   10'000'000'000, search_.budget);
    options.flag("--apply",
                 "Write all the games to -o, corrected where one suggestion is clearly the best. The comment notes "
                 "each correction.",
                 applies_);
    output_.describe(options, "jsonl");
    table_options_.describe(options, {"text"});
  }

  Exit run() override {
    const bool games_take_stdout = applies_ && (output_path.empty() || output_path == "-");
    if (!applies_ && format_of_path(output_path) != nullptr &&
        !is_one_of(extension_of(output_path), {"txt", "csv", "jsonl"})) {
      throw UsageError("-o takes the suggestions; add --apply to write the corrected games there");
    }
    Output report(applies_ ? "" : output_path);
    if (table_options_.format.empty() && is_one_of(extension_of(report.name()), {"tsv", "csv", "jsonl"}))
      table_options_.format = extension_of(report.name());
    const bool is_text =
        (table_options_.format.empty() && table_options_.columns.empty()) || table_options_.format == "text";
    if (!is_text && games_take_stdout)
      throw UsageError("the games and the table cannot both go to standard output; give -o FILE");
    if (!is_text)
      table_.emplace(layout_.emplace(table_options_, suggestion_columns, report), report, has_colour(report));
    if (is_text && !games_take_stdout) findings.write = [&](std::string_view text) { report.write(text); };
    findings.style = {.suggests_repair = false, .shows_unfinished = true};
    style_findings(is_text && !games_take_stdout ? report.is_terminal() : is_terminal(Stream::error));
    findings.style.limits_warnings = false;
    if (applies_) {
      output_.keeps_invalid = true;
      output_.choose_format(true);
      output_.open();
    }
    pipeline.games_per_task = 4;
    process([&] { return std::make_unique<RepairTask>(*this); });

    if (table_) table_->finish();
    findings.write(fmt::format("{}: {} in need of repair, {} {}\n", counted(findings.tally().games(), "game"), faulty_,
                               clear_, applies_ ? "corrected" : "with a clear correction"));
    if (applies_) output_.finish();
    if (!applies_) commit(report);
    const bool is_all_mended = applies_ && errors_left_ == 0 && findings.tally().errors > 0;
    return exit_code() == Exit::faulty_games && is_all_mended ? Exit::done : exit_code();
  }

  RepairOptions search_;
  bool applies_ = false;
  GameOutput output_{*this};
  TableOptions table_options_;
  std::optional<TableLayout> layout_;
  std::optional<Table> table_;
  std::uint64_t faulty_ = 0;
  std::uint64_t clear_ = 0;
  std::uint64_t errors_left_ = 0;
};

}  // namespace
}  // namespace flipbook::cli::repairing

constinit const flipbook::cli::CommandInfo flipbook::cli::repair_command{
    "repair",
    "Find the smallest corrections that make a faulty transcript a legal game",
    "Prints ranked suggestions for each faulty 8x8 game, in plain words. It knows the slips that people make: moves "
    "exchanged, left out, doubled or on a neighbouring square, numbers skipped or misread, a sheet turned, a result "
    "miscounted. As a table, a suggestion has source, game, rank, edits, transcript, black_discs, white_discs, clear, "
    "equally_good, likelihood and out_of_budget.\n"
    "--apply changes a game only if one suggestion is clearly the best; the exit code is then 0 if no error is left.",
    "flipbook repair samples/faulty.txt\nSee what to change.\n"
    "flipbook repair samples/tournament --apply -o mended.pgn\nCorrect what is clear, and note each correction.",
    make_command<repairing::RepairCommand>,
};
