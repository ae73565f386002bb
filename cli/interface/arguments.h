#pragma once

#include <string>
#include <vector>

#include "cli/interface/options.h"

namespace flipbook::cli {

/// Hands each argument to its option. Returns false if help is asked for instead.
bool parse_arguments(const Options& options, std::vector<std::string> arguments);

}  // namespace flipbook::cli
