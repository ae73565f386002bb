#pragma once

#include <functional>

#include "core/query/renaming.h"
#include "core/record/batch.h"

namespace flipbook {

/// Changes to make to records.
class RecordEdit {
 public:
  /// A `Field`'s name, `result`, `ending`, `theoretical` or `tag:NAME`. An empty value clears it. So it does for
  /// `tags`, `evaluations`, `times`, `move_comments`, `variations` and `markup`, which cannot be set. Throws a
  /// `UsageError` for an unknown name, or a value that the field cannot have.
  void set(std::string_view name, std::string_view value);

  Renaming renaming;

  bool empty() const { return steps_.empty() && common_fields_.empty() && renaming.empty(); }
  /// Whether an edited game has to be replayed for its status.
  bool changes_verdict() const { return !steps_.empty(); }
  /// The result points into the record, the batch and this edit.
  Record apply(const Record& record, Batch& scratch) const;

 private:
  /// These are in every record, and so need no builder.
  std::vector<std::pair<Field, std::string>> common_fields_;
  std::vector<std::function<void(RecordBuilder&, const Record&)>> steps_;
};

}  // namespace flipbook
