#pragma once

// Options that several commands have.

#include "cli/interface/options.h"
#include "formats/jobs/solving.h"
#include "formats/stream/game_writer.h"
#include "formats/tables/table.h"

namespace flipbook::cli {

/// `--format`, `--columns` and `--no-header`. `more_formats` are the command's own.
void describe_table(Options& options, TableOptions& table, std::vector<std::string_view> more_formats = {});
/// `--to`, `--rejects`, `--lossless` and `--normalize`.
void describe_writing(Options& options, WriteOptions& writing, const Format& usual_format);
/// `--hash`, and `--empties` unless each record gives its own.
void describe_solving(Options& options, Solving& solving, bool takes_empties = true);

}  // namespace flipbook::cli
