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
    const bool is_needless =
        repair.clear || repair.unexplained > 0.5 ||
        ((repair.is_disputed || repair.is_against_list) && !suggestion.fits_result && suggestion.changes_moves);
    if (i > 0 && percent < 1 && is_needless) continue;
    text += fmt::format("  {}. {} (ends {}; {}% likely)\n", i + 1,
                        i == 0 ? palette.bold(describe(suggestion)) : describe(suggestion), to_string(suggestion.discs),
                        percent < 1 ? "under 1" : fmt::format("{:.0f}", percent));
  }
  return text;
}

/// For a legal game that differs from the list: whether other last moves would give the list's result.
std::string ending_text(const Repair& repair) {
  const auto& all = repair.suggestions;
  auto fitting = std::ranges::find_if(all, [](const Suggestion& one) { return one.fits_result && one.is_near_end; });
  if (fitting == all.end()) fitting = std::ranges::find_if(all, &Suggestion::fits_result);
  if (!repair.is_against_list) return {};
  if (fitting == all.end()) return "  no likely change of the moves gives the listed result\n";
  return fmt::format("  a small change{} would give the listed result: see {}\n",
                     fitting->is_near_end ? " near the end" : "", fitting - all.begin() + 1);
}

std::string conclusion_text(const Repair& repair, bool applies, Palette palette) {
  const std::string_view budget =
      repair.out_of_budget ? "; the search ran out of steps, and --budget gives it more" : "";
  if (repair.suggestions.empty()) return fmt::format("  no correction was found{}\n", budget);
  if (repair.clear) return "  " + palette.green(applies ? "corrected as in 1" : "1 is clearly the best") + '\n';
  const std::string doubt =
      repair.unexplained > 0.5
          ? fmt::format("no few slips explain this game: it is {:.0f}% likely that something else happened",
                        std::min(100 * repair.unexplained, 99.0))
      : repair.is_disputed
          ? (repair.is_against_list
                 ? "the listed winner is not the board's, and only --assume can settle why"
                 : "the recorded winner is not the board's, and only --results or --assume can settle why")
      : repair.needs_picture ? "only a person who sees the picture can choose"
      : repair.rewrites_legal_game
          ? "the game is legal as it stands, and a disc may have been flipped or counted wrongly at the table"
      : repair.equally_good > 1 ? fmt::format("{} corrections are about equally good", repair.equally_good)
                                : "1 is the likeliest, but not clearly the best";
  return fmt::format("{}  {}{}{}\n", ending_text(repair), palette.yellow(doubt),
                     applies ? ", so nothing is changed" : "", budget);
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
