#include "cli/session/option_groups.h"

#include <fmt/format.h>

namespace flipbook::cli {

void describe_table(Options& options, TableOptions& table, std::vector<std::string_view> more_formats,
                    std::string_view usual_style) {
  const bool has_own_default = !more_formats.empty() && more_formats[0] == "text";
  if (more_formats.empty()) options.group("Tables");
  more_formats.insert(more_formats.end(), table_style_names.begin(), table_style_names.end());
  options.choice("--format", "NAME",
                 has_own_default ? fmt::format("The style; by default the output's extension, or {}.",
                                               usual_style.empty() ? "text" : usual_style)
                                 : "The style; by default the output's extension, table on a terminal, or tsv. A "
                                   "narrow terminal gets fewer columns, unless this or --columns is given.",
                 more_formats, table.format);
  options.texts("--columns", "A,B,C",
                "Print these columns, in this order. With a + in front, add them to the usual ones.", table.columns);
  options.flag("--no-header", "Leave out the row of column names.", table.has_no_header);
}

void describe_writing(Options& options, WriteOptions& writing, const Format& usual_format) {
  writing.usual_format = &usual_format;
  options.pick("--to", "NAME",
               fmt::format("The format to write; by default the output's extension, or else {}.", usual_format.name),
               writable_format_names(),
               [&writing](std::size_t index) { writing.format = find_format(writable_format_names()[index]); });
  options.text("--rejects", "FILE", "Keep the source text of the games that are left out here.", writing.rejects_path);
  options.flag("--lossless", "Refuse, rather than lose anything that the format cannot hold.", writing.is_lossless);
  options.flag("--normalize", "Turn each game so that it opens with f5.", writing.normalizes);
}

void describe_solving(Options& options, Solving& solving, bool takes_empties) {
  if (takes_empties) {
    options.number("--empties",
                   fmt::format("Solve from where N squares are empty: {} by default, and {} at most. Each one more "
                               "takes about twice as long.",
                               Solving::usual_empties, Solver::max_empties),
                   0, Solver::max_empties, solving.empties);
  }
  options.number(
      "--hash", fmt::format("Each thread's table of solved positions, in MiB; {} by default.", solving.table_mebibytes),
      1, 1 << 16, solving.table_mebibytes);
}

void describe_results(Options& options, std::string& path, std::string_view use) {
  options.text("--results", "FILE",
               fmt::format("The event's official results: an .ELO file, PAPP's, or a spreadsheet. {}", use), path);
}

void describe_checking(Options& options, CheckOptions& check) {
  describe_results(options, check.results_path, "Each game is compared with its line.");
  options.flag("--tournament",
               "Also compare the games: one entered twice, two sheets of one game that differ, a player twice in a "
               "round, a name in two spellings, a missing round or game.",
               check.is_tournament);
  options.flag("--theoretical", "Also solve each game that records a theoretical score, and compare.",
               check.checks_theoretical);
  describe_solving(options, check.solving, false);
}

void describe_converting(Options& options, ConvertOptions& convert) {
  describe_writing(options, convert.output, text_format);
  describe_results(
      options, convert.results_path,
      "They fill in each game's event, date, round and colours. Written as elo, the list itself is the output.");
  options.flag("--listed-names", "With --results, also take the players' names from the list. WTHOR always does.",
               convert.takes_listed_names);
  options.flag("--keep-invalid", "Write illegal games too, where the format can hold them.",
               convert.output.keeps_invalid);
  options.flag("--solve",
               "Fill in the theoretical score. Where the format has evaluations, each endgame move's becomes its "
               "exact value for its player.",
               convert.solves);
  describe_solving(options, convert.solving);
}

void describe_positions(Options& options, PositionOptions& positions) {
  using Images = PositionOptions::Images;
  const auto choose = [&positions](Images images) {
    return [&positions, images](const std::string& /*value*/) {
      if (positions.images != Images::own && positions.images != images)
        throw UsageError("--canonical gives one image and --symmetries eight; give one of them");
      positions.images = images;
    };
  };
  options.add("--empties", "LIST", "Only positions with this many empty squares: 24, or 10-20.",
              [&positions](const std::string& list) { positions.empties.add(list); });
  options.add("--canonical", {}, "Turn each position to the one of its eight images that stands for them all.",
              choose(Images::canonical));
  options.add("--symmetries", {}, "Give all eight images of each position.", choose(Images::all));
  options.flag("--unique", "Give each position once, as it first comes; with --canonical, once in any orientation.",
               positions.is_unique);
  options.flag("--keep-invalid",
               "Also give the positions of a faulty game, as far as it is legal. Their margin is unknown.",
               positions.keeps_invalid);
  options.flag("--final", "Also give the position after each game's last legal move, with no move played.",
               positions.adds_final);
}

void describe_generating(Options& options, GenerateOptions& generate) {
  options.number("--seed", "Another number gives other games; 0 by default.", 0,
                 std::numeric_limits<std::int64_t>::max(), generate.seed);
  options.number("--length", "Stop each game after N moves, those that it goes on from among them.", 1, limits::plies,
                 generate.length);
}

void describe_standing_rules(Options& options, StandingRules& rules) {
  const auto decimal = [](const std::string& text, int most) {
    const std::optional<Margin> number = parse_margin(trim(text));
    if (!number || number->thousandths < 0 || number->thousandths > Margin::of(most).thousandths)
      throw UsageError(fmt::format("{} is not a number from 0 to {}", quoted_briefly(text), most));
    return number->thousandths / 1000.0;
  };
  options.add("--brightwell", "C",
              "The quotient is discs plus C times the opponents' points. By default C is the event's own, or else 6.",
              [&rules, decimal](const std::string& text) { rules.brightwell = decimal(text, 1000); });
  options.pick("--tiebreak", "RULE", "What breaks ties in points; by default the event's own rule.",
               {"brightwell", "discs"}, [&rules](std::size_t index) {
                 rules.brightwell = index == 1 ? 0 : rules.brightwell.value_or(StandingRules::usual_brightwell);
               });
  options.add("--bye", "DISCS", "The discs for a bye that has no score: what the list's totals show, or else 40.",
              [&rules, decimal](const std::string& text) { rules.bye_discs = decimal(text, 64); });
  options.text("--finals", "READING",
               "How to read finals that are not clear: the number of one of the readings that are offered.",
               rules.finals_reading);
}

void describe_paper(Options& options, diagrams::Paper& paper) {
  options.pick("--paper", "NAME", "A pdf's paper (a4).", {"a4", "letter"},
               [&paper](std::size_t index) { paper = index == 0 ? diagrams::a4_paper : diagrams::letter_paper; });
}

}  // namespace flipbook::cli
