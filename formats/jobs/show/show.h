#pragma once

#include "formats/jobs/job.h"
#include "formats/jobs/show/settings.h"

namespace flipbook::show {

/// Draws the job's games, or blank sheets, to the settings' path.
void draw(Job& job, Settings settings);

}  // namespace flipbook::show
