#pragma once

// What the HTML reports share. A page needs no other file.

#include "formats/reports/cell_grid.h"
#include "formats/system/buffer.h"

namespace flipbook {

void write_page_start(Buffer& out, std::string_view title, std::string_view subtitle);
void write_page_table(Buffer& out, const CellGrid& grid);
void write_page_remark(Buffer& out, std::string_view text);
void write_page_end(Buffer& out);

}  // namespace flipbook
