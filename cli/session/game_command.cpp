#include "cli/session/game_command.h"

#include "cli/terminal/console.h"
#include "core/base/limits.h"
#include "formats/encoding/converter.h"
#include "formats/records/csv/csv_columns.h"

namespace flipbook::cli {

void GameCommand::describe(Options& options) {
  options.operands(operand_name(), settings_.reading.input.paths);
  describe_own(options);
  describe_input(options);
  filters_.describe(options);
  options.group("Output");
  options.text("-o,--output", "FILE",
               "Write here, whole or not at all. A name ending in .gz, .bz2, .xz or .zst is compressed.",
               settings_.output_path);
  options.flag("-q,--quiet", "Do not list the faults of single games, and show no progress bar.", settings_.is_quiet);
  options.flag("--explain", "Follow each fault with its source line, the board and the likeliest correction.",
               settings_.reading.review.explains);
  options.flag("--strict", "Count warnings as errors.", settings_.is_strict);
  options.choice("--color", "WHEN", "When to use colour.", {"auto", "always", "never"}, colour_);
}

void GameCommand::describe_input(Options& options) {
  InputOptions& input = settings_.reading.input;
  options.group("Input");
  options.add("-m,--moves", "MOVES", "Read this game, such as f5d6c3. An empty text is the start position.",
              [&input](const std::string& moves) {
                if (input.moves_texts.emplace_back(moves).empty()) input.moves_texts.back() = Board().text() + ';';
              });
  options.pick("--from", "NAME", "The format, if it is not to be recognised.", format_names(),
               [&input](std::size_t index) { input.format = all_formats()[index]; });
  options.add("--column", "HEADING=FIELD",
              "What a table's column holds, such as Host=black. HEADING may be its number. FIELD is a key of jsonl, "
              "loser, or ignore.",
              [&input](const std::string& text) {
                const std::size_t sign = text.rfind('=');
                if (sign == 0 || sign == std::string::npos)
                  throw UsageError("--column takes a heading and a field, as in Host=black, not '" + text + "'");
                const std::string field = text.substr(sign + 1);
                find_name("field", field, csv_records::column_fields());
                input.columns.push_back({text.substr(0, sign), field});
              });
  options.add(
      "--encoding", "NAME",
      "The text encoding, if it is not to be recognised: utf-8, utf-16, latin-1, shift-jis, or any that iconv knows.",
      [&input](const std::string& name) {
        if (!is_known_encoding(name)) find_name("encoding", name, {"utf-8", "utf-16", "latin-1", "shift-jis"});
        input.encoding = name;
      });
  options.add("--names", "DIR", "Where WTHOR.JOU and WTHOR.TRN are, if not beside the games.",
              [&input](const std::string& path) {
                if (!is_directory(path)) throw UsageError("'" + path + "' is not a directory");
                input.names_directory = path;
              });
  options.pick("--scoring", "RULE", "Demand this count of a recorded result; otherwise either is right.",
               {"discs", "tournament"}, [this](std::size_t index) {
                 settings_.reading.review.scoring = index == 0 ? Scoring::discs : Scoring::tournament;
               });
  options.number("-j,--jobs", "The number of threads; by default, one for each core. The output does not depend on it.",
                 1, limits::threads, settings_.reading.threads);
}

bool GameCommand::lacks_input() const {
  const InputOptions& input = settings_.reading.input;
  return input.paths.empty() && input.moves_texts.empty() && os::is_terminal(os::Stream::input);
}

Exit GameCommand::run() {
  ReadOptions& reading = settings_.reading;
  settings_.has_input = !reading.input.paths.empty() || !reading.input.moves_texts.empty();
  if (!settings_.has_input) reading.input.paths = {"-"};
  settings_.colouring = colouring_for(colour_);
  settings_.openings = filters_.openings();
  reading.filters = filters_.filters(settings_.openings.get());
  reading.review.only_counts = settings_.is_quiet;
  reading.review.lists_unfinished = settings_.is_strict;
  Session session(settings_);
  if (!filters_.openings_path().empty()) session.job.add_side_input(filters_.openings_path());
  const Exit exit = run(session);
  session.printer.finish();
  if (session.job.tally().games() == 0 && session.job.games_read() > 0 && exit != Exit::failed &&
      os::is_terminal(os::Stream::error))
    print_note("none of the " + counted(session.job.games_read(), "game") + " matches");
  return exit;
}

}  // namespace flipbook::cli
