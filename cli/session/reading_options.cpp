#include "cli/session/reading_options.h"

#include "core/base/limits.h"
#include "formats/encoding/converter.h"
#include "formats/records/csv/csv_columns.h"
#include "formats/system/path.h"

namespace flipbook::cli {

void ReadingOptions::describe(Options& options) {
  InputOptions& input = reading.input;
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
                 reading.review.scoring = index == 0 ? Scoring::discs : Scoring::tournament;
               });
  options.number("-j,--jobs", "The number of threads; by default, one for each core. The output does not depend on it.",
                 1, limits::threads, reading.threads);
  filters_.describe(options);
}

void ReadingOptions::settle(Observer& observer) {
  openings = filters_.openings(observer);
  reading.filters = filters_.filters(openings.get(), observer);
}

}  // namespace flipbook::cli
