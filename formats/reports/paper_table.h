#pragma once

#include "formats/diagrams/pictures.h"
#include "formats/reports/cell_grid.h"

namespace flipbook {

/// Adds a table to a PDF, in type that fits the paper's width, on as many pages as it needs.
void add_paper_table(diagrams::Bulletin& bulletin, diagrams::Paper paper, std::string_view title, const CellGrid& grid,
                     const std::vector<std::string>& remarks);

}  // namespace flipbook
