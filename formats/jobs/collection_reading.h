#pragma once

#include "formats/compare/archive_store.h"
#include "formats/jobs/job.h"

namespace flipbook {

/// Reads the job's files, directories or archives into the store one by one, through the job's filters.
class CollectionReader {
 public:
  CollectionReader(Job& job, ArchiveStore& store) : job_(job), store_(store), reading_(job.options()) {}

  Collection read(const std::string& path) {
    reading_.input.paths = {path};
    Collection games;
    job_.read(reading_, store_.tasks_that_fill(games));
    return games;
  }

 private:
  Job& job_;
  ArchiveStore& store_;
  ReadOptions reading_;
};

}  // namespace flipbook
