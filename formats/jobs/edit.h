#pragma once

#include "core/query/record_edit.h"
#include "formats/jobs/job.h"
#include "formats/write/game_writer.h"

namespace flipbook {

/// Writes all the games, with the edit made to those that the job's filters pick. Returns how many it changed.
std::uint64_t edit_games(Job& job, const RecordEdit& edit, WriteOptions output);

}  // namespace flipbook
