#pragma once

#include "formats/jobs/job.h"
#include "formats/jobs/show/settings.h"

namespace flipbook::show {

/// The standings that a PDF of the job's games starts with: those of the results list, or else of the games if they are
/// all of one event and have rounds. None for any other PDF.
std::optional<Standings> bulletin_standings(Job& job, const Settings& settings);

/// A blank sheet for each pairing of the results list or the input, with its players, round and table filled in.
std::vector<diagrams::Diagram> sheets_for_pairings(Job& job, const Settings& settings, Shape shape);

}  // namespace flipbook::show
