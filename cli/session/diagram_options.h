#pragma once

#include "cli/interface/options.h"
#include "formats/diagrams/describe.h"

namespace flipbook::cli {

/// The options for what a diagram shows.
void describe_diagram(Options& options, diagrams::Options& diagram);

}  // namespace flipbook::cli
