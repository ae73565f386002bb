#pragma once

// The library's front door. docs/library.md shows how to use it.
//
//     flipbook::Job job({.input = {.paths = {"club.pgn"}}});
//     job.options().filters.keep("player", "Ash");
//     flipbook::convert_games(job, {.output = {.path = "ash.ggf"}});

#include "core/analysis/correction.h"
#include "core/record/owned_record.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "formats/jobs/check.h"
#include "formats/jobs/convert.h"
#include "formats/jobs/diff.h"
#include "formats/jobs/edit.h"
#include "formats/jobs/merge.h"
#include "formats/jobs/repair.h"
#include "formats/jobs/score.h"
#include "formats/jobs/select.h"
#include "formats/jobs/standings.h"
#include "formats/write/game_file.h"
