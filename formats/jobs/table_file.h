#pragma once

#include "formats/jobs/job.h"
#include "formats/tables/table.h"

namespace flipbook {

/// A table that a job writes, with its guarded output.
template <class Row>
class TableFile {
 public:
  TableFile(Job& job, Columns<Row> columns, TableOptions options)
      : job_(job), output_((options.settle(), job.open_output(options.path))), table_(*output_, columns, options) {}

  TableOf<Row>& operator*() { return table_; }
  const TableOf<Row>& operator*() const { return table_; }
  TableOf<Row>* operator->() { return &table_; }
  const TableOf<Row>* operator->() const { return &table_; }

  /// Reads the job's games, adds the rows that `write_rows` makes of them, and finishes.
  void fill(const ReadOptions& reading, const Job::Work& write_rows) {
    job_.read(reading, write_rows,
              [this](std::string_view rows, bool is_more_imminent) { table_.add(rows, is_more_imminent); });
    finish();
  }

  void finish() {
    // If nothing could be read, a header alone would look like an answer.
    if (job_.has_failed() && job_.tally().games() == 0) return job_.commit(*output_);
    if (std::string note = table_.finish(); !note.empty()) job_.note(std::move(note));
    job_.commit(*output_);
  }

 private:
  Job& job_;
  std::unique_ptr<Output> output_;
  TableOf<Row> table_;
};

}  // namespace flipbook
