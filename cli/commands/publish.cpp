#include "formats/jobs/event/publish.h"

#include <fmt/format.h>

#include "cli/session/game_command.h"

namespace flipbook::cli {
namespace {

class PublishCommand : public GameCommand {
  std::string_view operand_name() const override { return "DIR"; }

  void describe_own(Options& options) override {
    describe_standing_rules(options, publish_.rules);
    options.text("--title", "TEXT", "The heading of the standings and the bulletin; by default the event.",
                 publish_.pages.heading);
    describe_paper(options, publish_.pages.paper);
  }

  Exit run(Session& session) override {
    publish_.directory = session.settings.output_path;
    const PublishSummary summary = publish_event(session.job, publish_);
    if (!session.settings.is_quiet)
      session.job.note(fmt::format("published {} and {} in {}; {} new in WTHOR", counted(summary.results, "result"),
                                   counted(summary.games, "game"), publish_.directory, summary.archived));
    return Exit::done;
  }

  PublishOptions publish_;
};

}  // namespace

extern constinit const CommandInfo publish_command{
    "publish",
    "Write an event's results file, WTHOR games, standings and bulletin",
    "Writes results.ELO, wthor/, games.pgn, standings.html and bulletin.pdf in the folder that -o names: all of them, "
    "or "
    "none. It is refused while a question of 'review' blocks. The list counts in the results and the standings, and "
    "the "
    "board in WTHOR. A game that is in wthor/ already is not added again.",
    "mkdir event; cp samples/tournament/results.ELO event; flipbook publish event -o out\nPublish an event that has "
    "only its list so far.",
    make_command<PublishCommand>,
};

}  // namespace flipbook::cli
