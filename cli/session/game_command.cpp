#include "cli/session/game_command.h"

#include "cli/terminal/console.h"

namespace flipbook::cli {

void GameCommand::describe(Options& options) {
  options.operands(operand_name(), reading_.reading.input.paths);
  describe_own(options);
  reading_.describe(options);
  options.group("Output");
  options.text("-o,--output", "FILE",
               "Write here, whole or not at all. A name ending in .gz, .bz2, .xz or .zst is compressed.",
               settings_.output_path);
  options.flag("-q,--quiet", "Do not list the faults of single games, and show no progress bar.", settings_.is_quiet);
  options.flag("--explain", "Follow each fault with its source line, the board and the likeliest correction.",
               reading_.reading.review.explains);
  options.flag("--strict", "Count warnings as errors.", settings_.is_strict);
  options.choice("--color", "WHEN", "When to use colour.", {"auto", "always", "never"}, colour_);
}

bool GameCommand::lacks_input() const {
  const InputOptions& input = reading_.reading.input;
  return needs_input() && input.paths.empty() && input.moves_texts.empty() && os::is_terminal(os::Stream::input);
}

Exit GameCommand::run() {
  Printer of_options = printer_of_options();
  reading_.settle(of_options);
  settings_.openings = reading_.openings;
  ReadOptions& reading = settings_.reading = reading_.reading;
  take_own_operands(reading.input.paths);
  settings_.has_input = !reading.input.paths.empty() || !reading.input.moves_texts.empty();
  if (!settings_.has_input && needs_input()) reading.input.paths = {"-"};
  settings_.colouring = colouring_for(colour_);
  reading.review.only_counts = settings_.is_quiet;
  reading.review.lists_unfinished = settings_.is_strict;
  Session session(settings_);
  if (!reading_.openings_path().empty()) session.job.add_side_input(reading_.openings_path());
  const Exit exit = run(session);
  session.printer.finish();
  if (session.job.tally().games() == 0 && session.job.games_read() > 0 && exit != Exit::failed &&
      os::is_terminal(os::Stream::error))
    print_note("none of the " + counted(session.job.games_read(), "game") + " matches");
  return exit;
}

}  // namespace flipbook::cli
