#include "formats/jobs/players.h"

#include "core/tournament/census.h"
#include "formats/jobs/table_file.h"

namespace flipbook {
namespace {

constexpr Column<CensusRow> census_columns[]{
    {"player", [](const CensusRow& row) { return std::string_view(row.name); }},
    {"games", [](const CensusRow& row) { return row.games; }},
    {"first_year", [](const CensusRow& row) { return known_if(row.first_year != 0, row.first_year); }},
    {"last_year", [](const CensusRow& row) { return known_if(row.last_year != 0, row.last_year); }},
    {"same_as", [](const CensusRow& row) { return std::string_view(row.same_as); }},
};

}  // namespace

void list_players(Job& job, const TableOptions& options, bool only_with_same_as) {
  TableFile<CensusRow> table(job, census_columns, options);
  Census census;
  job.for_each([&](const Games& /*games*/, const Game& game) { census.add(game.record); });
  for (const CensusRow& row : census.rows()) {
    if (!only_with_same_as || !row.same_as.empty()) table->add_row(row);
  }
  table.finish();
}

}  // namespace flipbook
