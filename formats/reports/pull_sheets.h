#pragma once

#include "core/tournament/review/review.h"
#include "formats/diagrams/pictures.h"
#include "formats/system/output.h"

namespace flipbook {

/// A PDF of the sheets that a question blocks, as they were typed and with the squares to look at. A build without
/// the drawing libraries writes nothing.
void write_pull_sheets(const Review& review, const EventPapers& papers, diagrams::Paper paper, Output& output);

}  // namespace flipbook
