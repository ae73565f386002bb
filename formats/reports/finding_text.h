#pragma once

// Findings as people read them, and as the rows of a table.

#include "core/query/column.h"
#include "formats/read/findings.h"
#include "formats/tables/palette.h"

namespace flipbook {

/// In the compilers' form. `explains` adds the source line, the board and the likeliest correction.
void write_finding(Buffer& out, const PlacedFinding& placed, Palette palette, bool explains);
/// "12 games: 11 ok, 1 illegal; 700 moves, 9 passes; 1 error, 0 warnings", and a line end.
std::string summary_of(const Tally& tally, Palette palette);

Columns<PlacedFinding> finding_columns();

}  // namespace flipbook
