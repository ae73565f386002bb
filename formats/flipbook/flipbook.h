#pragma once

// The library's front door. docs/library.md shows how to use it.
//
//     flipbook::Job job({.input = {.paths = {"club.pgn"}}});
//     job.options().filters.keep("player", "Ash");
//     flipbook::convert_games(job, {.output = {.path = "ash.ggf"}});

#include "core/analysis/correction.h"
#include "core/record/owned_record.h"
#include "formats/jobs/check.h"
#include "formats/jobs/convert.h"
#include "formats/jobs/repair.h"
#include "formats/write/game_file.h"
