#pragma once

#include "formats/jobs/show/settings.h"
#include "formats/stream/job.h"

namespace flipbook::show {

/// Draws the job's games, or blank sheets, to the settings' path.
void draw(Job& job, Settings settings);

}  // namespace flipbook::show
