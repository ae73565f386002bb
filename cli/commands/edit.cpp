#include "formats/jobs/edit.h"

#include "cli/session/game_command.h"
#include "formats/read/renaming_file.h"

namespace flipbook::cli {
namespace {

class EditCommand : public GameCommand {
  void describe_own(Options& options) override {
    options.add("--set", "FIELD=VALUE", "Give a field this value.", [this](std::string_view text) {
      if (!contains(text, '=')) throw UsageError("write it as FIELD=VALUE, such as event='Club Open'");
      const std::string_view field = trim(take_until(text, '='));
      edit_.set(field, text);
    });
    options.add("--unset", "FIELD",
                "Clear a field, or all the tags, evaluations, times, move_comments, variations or markup.",
                [this](std::string_view list) {
                  do {
                    edit_.set(take_until(list, ','), {});
                  } while (!list.empty());
                });
    options.text("--rename", "TABLE",
                 "Rename players by a table with the columns player and same_as, as 'players' prints it.",
                 renaming_path_);
    describe_writing(options, writing_, jsonl_format);
  }

  Exit run(Session& session) override {
    if (renaming_path_.empty() && edit_.empty())
      throw UsageError("say what to change, with --set, --unset or --rename");
    if (!renaming_path_.empty()) {
      session.job.add_side_input(renaming_path_);
      edit_.renaming = read_renaming(renaming_path_,
                                     [&](const std::string& note) { session.job.note(renaming_path_ + ": " + note); });
    }
    const std::uint64_t changed = edit_games(session.job, edit_, session.to_output(writing_));
    if (!session.job.has_failed() && (!session.settings.is_quiet || changed == 0))
      session.job.note("changed " + std::to_string(changed) + " of " + counted(session.job.tally().games(), "game"));
    return session.exit_code();
  }

  RecordEdit edit_;
  std::string renaming_path_;
  WriteOptions writing_;
};

}  // namespace

extern constinit const CommandInfo edit_command{
    "edit",
    "Set or clear fields, and rename players",
    "Writes all the games. The filters pick those to change, and the others pass as they are. A field is black, white, "
    "event, date, "
    "round, site, black_rating, white_rating, black_clock, white_clock, variant, komi, comment, result, ending, "
    "theoretical or tag:NAME.\n"
    "Faulty games pass too. If one cannot be written, nothing is, unless --rejects keeps it. Without -o or --to it "
    "writes jsonl.",
    "flipbook edit samples/club.pgn --year 2026 --set site=Lyon --unset round -o edited.pgn\nChange one year's games.\n"
    "flipbook players samples/club.pgn | flipbook edit samples/club.pgn --rename - -o tidy.pgn\nTake every suggestion "
    "of 'players'.",
    make_command<EditCommand>,
};

}  // namespace flipbook::cli
