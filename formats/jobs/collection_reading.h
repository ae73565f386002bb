#pragma once

#include "formats/compare/archive_store.h"
#include "formats/jobs/job.h"

namespace flipbook {

/// Reads one of the job's files, directories or archives into the store, through the job's filters.
inline Collection read_collection(Job& job, const std::string& path, ArchiveStore& store) {
  ReadOptions reading = job.options();
  reading.input.paths = {path};
  Collection games;
  job.read(reading, store.tasks_that_fill(games));
  return games;
}

}  // namespace flipbook
