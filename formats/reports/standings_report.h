#pragma once

// The standings and the crosstable: as a table, a page, and on paper.

#include "core/tournament/standings.h"
#include "formats/diagrams/pictures.h"
#include "formats/tables/table.h"

namespace flipbook {

Columns<Standing> standing_columns();

/// "the games after the rounds can be read in 2 ways: (1) ...".
std::string unclear_finals_text(const Finals& finals);

/// An aligned table of the usual columns comes with its title, its rule and the finals. Returns the table's note.
std::string print_standings(const Standings& standings, bool is_crosstable, const TableOptions& options,
                            Output& output);
std::string standings_page(const Standings& standings);
void add_standings_pages(const Standings& standings, diagrams::Paper paper, diagrams::Bulletin& bulletin);

}  // namespace flipbook
