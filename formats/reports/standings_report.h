#pragma once

// The standings and the crosstable: as a table, a page, and on paper.

#include "core/tournament/standings.h"
#include "formats/diagrams/pictures.h"
#include "formats/tables/table.h"

namespace flipbook {

Columns<Standing> standing_columns();

/// What stands above and below the tables: "Standings after round 7", and how ties are broken.
std::string standings_title(const Standings& standings);
std::vector<std::string> standings_remarks(const Standings& standings);
std::string finals_title(const Finals& finals);
std::vector<std::string> finals_remarks(const Finals& finals);

/// "the games after the rounds can be read in 2 ways: (1) ...".
std::string unclear_finals_text(const Finals& finals);

/// An aligned table of the usual columns comes with its title, its rule and the finals. Returns the table's note.
std::string print_standings(const Standings& standings, bool is_crosstable, const TableOptions& options,
                            Output& output);
void write_standings_page(const Standings& standings, Output& output);
void add_standings_pages(const Standings& standings, diagrams::Paper paper, diagrams::Bulletin& bulletin);

}  // namespace flipbook
