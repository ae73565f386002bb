#include "cli/session/game_command.h"
#include "formats/jobs/event/review.h"

namespace flipbook::cli {
namespace {

class SettleCommand : public GameCommand {
  std::string_view operand_name() const override { return "DIR ID ANSWER"; }
  void describe_own(Options& /*options*/) override {}

  Exit run(Session& session) override {
    std::vector<std::string>& words = session.job.options().input.paths;
    if (words.size() != 3) throw UsageError("give the event's folder, a question's id and the answer");
    const std::string id = words[1];
    const std::string answer = words[2];
    words.resize(1);
    const std::string done = settle_question(session.job, id, answer);
    if (!session.settings.is_quiet) session.job.note(done);
    return Exit::done;
  }
};

}  // namespace

extern constinit const CommandInfo settle_command{
    "settle",
    "Answer one of an event's questions",
    "Records the ruling in DIR/rulings.txt; the sheets and the list are never changed. ANSWER is one that 'review' "
    "offers: list (the official result stands, and the moves stay), sheet (the board's result replaces the list's), a "
    "suggestion's number, or drop (leave the sheet out). undo takes a ruling back, and a new answer replaces the old.\n"
    "A ruling stays as the folder grows. If its own game or that game's line in the list changes, it lapses.",
    "flipbook settle samples/tournament \"$(flipbook review samples/tournament --no-header --columns id | sed -n 1p)\" "
    "1\nTake the first suggestion for the worst question.",
    make_command<SettleCommand>,
};

}  // namespace flipbook::cli
