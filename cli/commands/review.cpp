#include "formats/jobs/event/review.h"

#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class ReviewCommand : public GameCommand {
  std::string_view operand_name() const override { return "DIR"; }

  void describe_own(Options& options) override {
    options.flag("--settled", "In a table, list the settled questions too, with the level 'settled'.",
                 review_.shows_settled);
    describe_paper(options, review_.paper);
    describe_table(options, review_.table, {"text", "pdf"}, "text on a terminal, or tsv");
  }

  Exit run(Session& session) override {
    review_.table = session.to_output(review_.table);
    return review_event(session.job, review_) > 0 ? Exit::faulty_games : Exit::done;
  }

  ReviewEventOptions review_;
};

}  // namespace

extern constinit const CommandInfo review_command{
    "review",
    "List what an event's sheets and results leave to be decided",
    "DIR is the event's folder, or a zip of it: the sheets in any format, the results list, and the federation's names "
    "files if there are any. Prints the open questions, worst first. The exit code is 1 while one blocks publishing.\n"
    "As a table: id, level (blocks or note), round, black, white, source, place, code, message and answers; on "
    "request, "
    "meanings and ruling. An output named .pdf has the sheets to pull, with the squares to look at.",
    "flipbook review samples/tournament --format text\nRead the questions.\n"
    "flipbook review samples/tournament -o pull.pdf\nPrint the sheets to pull.",
    make_command<ReviewCommand>,
};

}  // namespace flipbook::cli
