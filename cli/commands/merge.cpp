#include "formats/jobs/merge.h"

#include <fmt/format.h>

#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class MergeCommand : public GameCommand {
  std::string_view operand_name() const override { return "OLD NEW..."; }

  void describe_own(Options& options) override {
    options.text("--conflicts", "FILE", "List here where the inputs disagree, in the columns of 'diff'.",
                 merge_.conflicts_path);
    describe_writing(options, merge_.output, jsonl_format);
  }

  Exit run(Session& session) override {
    merge_.output = session.to_output(merge_.output);
    const MergeSummary summary = merge_collections(session.job, merge_);
    if (session.job.has_failed()) return Exit::failed;
    if (!session.settings.is_quiet)
      session.job.note(fmt::format("wrote {}; {} read twice", counted(summary.games, "game"),
                                   summary.merged == 1 ? "1 was" : fmt::format("{} were", summary.merged)));
    const std::string listing =
        merge_.conflicts_path.empty() ? "--conflicts FILE lists them" : "see " + merge_.conflicts_path;
    if (summary.conflicts > 0)
      session.job.note(fmt::format("the later input won {}", counted(summary.conflicts, "conflict")), listing);
    if (summary.fragments > 0)
      session.job.note(fmt::format("kept the earlier moves of {} whose later copy is cut short or faulty",
                                   counted(summary.fragments, "game")),
                       listing);
    if (summary.doubts > 0)
      session.job.note(fmt::format("kept both games of {} that may be one game, such as {}",
                                   counted(summary.doubts, "pair"), summary.first_doubt),
                       listing);
    return session.exit_code();
  }

  MergeOptions merge_;
};

}  // namespace

extern constinit const CommandInfo merge_command{
    "merge",
    "Join collections, with each game once",
    "Each argument is one collection: a file, a directory or an archive. Games are paired as by 'diff', and two games "
    "of one collection never are. A game keeps every field that any copy has. Where copies disagree the later input "
    "wins, unless its value is cut short or made up by its format. Games that may or may not be one are both kept.\n"
    "Faulty games pass too. If one cannot be written, nothing is, unless --rejects keeps it. Without -o or --to it "
    "writes jsonl.",
    "flipbook merge samples/games.txt samples/club.pgn -o all.pgn --conflicts conflicts.csv\nMerge, and keep a list of "
    "what was overruled.",
    make_command<MergeCommand>,
};

}  // namespace flipbook::cli
