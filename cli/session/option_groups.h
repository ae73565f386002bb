#pragma once

// Options that several commands have, or that the Python module takes too.

#include "cli/interface/options.h"
#include "core/tournament/standings.h"
#include "formats/diagrams/pictures.h"
#include "formats/jobs/check.h"
#include "formats/jobs/convert.h"
#include "formats/jobs/generate.h"
#include "formats/jobs/positions.h"
#include "formats/jobs/solving.h"
#include "formats/tables/table.h"
#include "formats/write/game_writer.h"

namespace flipbook::cli {

/// `--format`, `--columns` and `--no-header`. `more_formats` are the command's own.
void describe_table(Options& options, TableOptions& table, std::vector<std::string_view> more_formats = {},
                    std::string_view usual_style = {});
/// `--to`, `--rejects`, `--lossless` and `--normalize`.
void describe_writing(Options& options, WriteOptions& writing, const Format& usual_format);
/// `--hash`, and `--empties` unless each record gives its own.
void describe_solving(Options& options, Solving& solving, bool takes_empties = true);

/// `--results`. `use` says what the command does with them.
void describe_results(Options& options, std::string& path, std::string_view use);
/// A command's own.
void describe_checking(Options& options, CheckOptions& check);
void describe_converting(Options& options, ConvertOptions& convert);
void describe_positions(Options& options, PositionOptions& positions);
void describe_generating(Options& options, GenerateOptions& generate);

/// `--tiebreak`, `--brightwell` and `--bye`.
void describe_standing_rules(Options& options, StandingRules& rules);
void describe_paper(Options& options, diagrams::Paper& paper);

}  // namespace flipbook::cli
