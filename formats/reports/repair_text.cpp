#include "formats/reports/repair_text.h"

#include <fmt/format.h>

#include "core/analysis/correction.h"
#include "core/query/property.h"

namespace flipbook {
namespace {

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

}  // namespace

std::string repair_text(const Game& game, const Repair& repair, bool applies, Palette palette) {
  const std::string_view obstacle = why_beyond_repair(game);
  return obstacle.empty() ? suggestions_text(repair, palette) + conclusion_text(repair, applies, palette)
                          : fmt::format("  {}\n", obstacle);
}

Columns<SuggestionRow> suggestion_columns() {
  using Row = const SuggestionRow&;
  static constexpr Column<SuggestionRow> columns[]{
      {"source", [](Row row) { return row.source; }},
      {"game", [](Row row) { return row.game; }},
      {"rank", [](Row row) { return row.index + 1; }},
      {"edits", [](Row row) { return row.suggestion().edits; }},
      {"transcript", [](Row row) { return transcript_of(row.suggestion().moves); }},
      {"black_discs", [](Row row) { return row.suggestion().discs.black; }},
      {"white_discs", [](Row row) { return row.suggestion().discs.white; }},
      {"clear", [](Row row) { return row.repair.clear && row.index == 0; }},
      {"equally_good", [](Row row) { return row.repair.equally_good; }},
      {"likelihood",
       [](Row row) {
         return Decimal{row.suggestion().share, 3};
       }},
      {"out_of_budget", [](Row row) { return row.repair.out_of_budget; }},
  };
  return columns;
}

}  // namespace flipbook
